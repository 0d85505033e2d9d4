#pragma once

#include "ui/viewport/part_commands.h"
#include "ui/viewport/view_commands.h"
#include "ui/window/main_window.h"

#include <QMenuBar>

#include <deque>

namespace oriel {

/// Adds menus to a window. It lives as long as that, and keeps its actions' states current.
class MenuBuilder : public QObject {
protected:
    explicit MenuBuilder(MainWindow& window);

    using Test = std::function<bool()>;

    struct Entry {
        QAction* action;
        Test isEnabled;
        Test isChecked = {};
    };

    int active() const { return m_document.activeViewport(); }
    ViewCommands view() const { return {m_hub, active()}; }
    PartCommands parts() const { return PartCommands(m_hub); }
    void startMenu(const QString& title) { m_menu = m_window.menuBar()->addMenu(title); }

    /// `name` is also its icon's, if there is one of that name.
    Entry& add(const QString& name, const QString& text, const QKeySequence& keys, const std::function<void()>& act);
    Entry& addArrangement(const QString& name, const QString& text, const QKeySequence& keys,
                          const std::function<void(Workspace&)>& change);
    void addTool(Tool tool, const QString& name, const QString& text, const QKeySequence& keys = {});
    /// For a switch of the hub's.
    Entry& addToggle(const QString& name, const QString& text, const QKeySequence& keys, bool& isOn);
    /// It is also in the menus of a right click.
    Entry& addForSelection(const QString& name, const QString& text, const QKeySequence& keys,
                           const std::function<void()>& act);
    void refresh();

    MainWindow& m_window;
    ViewportHub& m_hub;
    Document& m_document;
    QMenu* m_menu = nullptr; ///< The one being filled.
    std::deque<Entry> m_entries;
};

} // namespace oriel
