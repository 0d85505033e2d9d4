#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QCoreApplication>

namespace oriel {

/// What menus, keys and clicks can do to the selection. Each edit is one step of undo.
class PartCommands {
    Q_DECLARE_TR_FUNCTIONS(PartCommands)

public:
    explicit PartCommands(ViewportHub& hub) : m_hub(hub), m_document(hub.document) {}

    /// Also says how many they are.
    void select(Selection parts);
    /// On a surface, or on nothing. Shift adds to the selection; Ctrl adds or takes away.
    void click(const Instance* surface, Qt::KeyboardModifiers modifiers);
    void selectAll();
    void selectOthers();
    void selectParents();
    void selectSameKind();
    void selectSameMaterial();
    void selectSameStorey();

    void setHidden(const Selection& parts, bool isHidden);
    /// Shows the selection if all of it is hidden.
    void toggleHidden();
    void toggleIsolated();
    void showAll();
    void setFinish(Finish finish);
    void removeModel();

private:
    /// As the active viewport has it.
    std::shared_ptr<const Stage> shownStage() const { return m_hub.placedStageOf(m_document.activeViewport()); }
    void restage(const QString& name, const Staging& staging);

    ViewportHub& m_hub;
    Document& m_document;
};

} // namespace oriel
