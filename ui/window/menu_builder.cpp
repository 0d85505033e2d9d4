#include "ui/window/menu_builder.h"

#include "ui/common/widgets.h"

#include <QFile>

namespace oriel {

MenuBuilder::MenuBuilder(MainWindow& window)
    : QObject(&window), m_window(window), m_hub(window.hub()), m_document(window.document()) {
    connect(&window.showControl(), &ShowControl::changed, this, [this] { refresh(); });
    connect(&m_hub.flightPlayer, &FlightPlayer::reshaped, this, [this] { refresh(); });
    m_document.observe(anyChange, this, [this] { refresh(); });
    connect(&m_hub, &ViewportHub::changed, this, [this] { refresh(); });
}

MenuBuilder::Entry& MenuBuilder::add(const QString& name, const QString& text, const QKeySequence& keys,
                                     const std::function<void()>& act) {
    QAction* action = m_menu->addAction(text);
    action->setObjectName(name);
    action->setShortcut(keys);
    if (!keys.isEmpty())
        action->setToolTip(action->iconText() + " (" + keys.toString(QKeySequence::NativeText) + ")");
    if (QFile::exists(":/icons/" + name + ".svg"))
        action->setIcon(icon(name));
    connect(action, &QAction::triggered, this, [this, act] {
        act();
        refresh();
    });
    m_hub.shortcutActions.append(action);
    return m_entries.emplace_back(Entry{action, [this] { return !m_document.scenes().empty(); }});
}

MenuBuilder::Entry& MenuBuilder::addArrangement(const QString& name, const QString& text, const QKeySequence& keys,
                                                const std::function<void(Workspace&)>& change) {
    return add(name, text, keys, [=, this] {
        m_hub.maximised.reset();
        m_hub.edit(QString(text).remove('&'), Weight::Arranging, change);
        emit m_hub.changed();
    });
}

void MenuBuilder::addTool(Tool tool, const QString& name, const QString& text, const QKeySequence& keys) {
    add(name, text, keys, [=, this] { m_hub.setTool(m_hub.tool == tool ? Tool::Select : tool); }).isChecked =
        [=, this] { return m_hub.tool == tool; };
}

MenuBuilder::Entry& MenuBuilder::addToggle(const QString& name, const QString& text, const QKeySequence& keys,
                                           bool& isOn) {
    Entry& entry = add(name, text, keys, [this, &isOn] {
        isOn = !isOn;
        emit m_hub.changed();
    });
    entry.isChecked = [&isOn] { return isOn; };
    return entry;
}

MenuBuilder::Entry& MenuBuilder::addForSelection(const QString& name, const QString& text, const QKeySequence& keys,
                                                 const std::function<void()>& act) {
    Entry& entry = add(name, text, keys, act);
    entry.isEnabled = [this] { return !m_document.selection().empty(); };
    m_hub.partActions.append(entry.action);
    return entry;
}

void MenuBuilder::refresh() {
    for (const auto& [action, isEnabled, isChecked] : m_entries) {
        action->setEnabled(!isEnabled || isEnabled());
        action->setCheckable(bool(isChecked));
        action->setChecked(isChecked && isChecked());
    }
}

} // namespace oriel
