#include "ui/viewport/part_commands.h"

#include "core/scene/query/likeness.h"

namespace oriel {

void PartCommands::select(Selection parts) {
    emit m_hub.said(parts.size() == 1 ? tr("One part is selected") : tr("%1 parts are selected").arg(parts.size()));
    m_document.select(std::move(parts));
}

void PartCommands::click(const Instance* surface, Qt::KeyboardModifiers modifiers) {
    Selection parts =
        modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier) ? m_document.selection() : Selection();
    if (!surface || (modifiers.testFlag(Qt::ControlModifier) && parts.erase(surface->node) > 0))
        return m_document.select(parts);
    parts.insert(surface->node);
    m_document.select(parts, MaterialId{surface->node.model, surface->materialIndex});
}

void PartCommands::selectAll() {
    m_document.select({});
    selectOthers();
}

void PartCommands::selectOthers() {
    const auto stage = shownStage();
    Selection others;
    for (const Instance& instance : stage->instances())
        if (!covers(m_document.selection(), m_document.scenes(), instance.node))
            others.insert(instance.node);
    select(others);
}

void PartCommands::selectParents() {
    Selection parents;
    for (const auto [model, node] : m_document.selection())
        parents.insert({model, uint32_t(std::max(m_document.scenes()[model]->nodes[node].parent, 0))});
    select(parents);
}

void PartCommands::selectSameKind() {
    select(partsOfSameKind(*shownStage(), m_document.selection()));
}

void PartCommands::selectSameMaterial() {
    if (const auto material = m_document.selectedMaterial()) {
        select(partsWithMaterial(*shownStage(), *material));
        m_document.select(m_document.selection(), material);
    }
}

void PartCommands::selectSameStorey() {
    select(partsOfSameStorey(*shownStage(), m_document.selection()));
}

void PartCommands::restage(const QString& name, const Staging& staging) {
    m_hub.edit(name, Weight::Editing, [&](Workspace& workspace) { workspace.staging = staging; });
}

void PartCommands::setHidden(const Selection& parts, bool isHidden) {
    restage(isHidden ? tr("Hide") : tr("Show"), (isHidden ? withHidden : withShown)(*m_document.stage(), parts));
}

void PartCommands::toggleHidden() {
    const auto stage = m_document.stage();
    setHidden(m_document.selection(),
              m_document.selectionIn(stage) ||
                  std::ranges::any_of(m_document.selection(), [&](NodeId id) { return stage->isVisible(id); }));
}

void PartCommands::toggleIsolated() {
    restage(tr("Isolate"), withIsolated(*m_document.stage(), m_document.selection()));
}

void PartCommands::showAll() {
    m_hub.edit(tr("Show all"), Weight::Editing,
               [](Workspace& workspace) { workspace.staging.hidden = workspace.staging.isolated = {}; });
}

void PartCommands::setFinish(Finish finish) {
    restage(tr("Change finish"), withFinish(*m_document.stage(), m_document.selection(), finish));
}

void PartCommands::removeModel() {
    if (const auto model = m_document.selectedModel())
        m_hub.edit(tr("Remove model"), Weight::Editing, [&](Workspace& workspace) { workspace.removeModel(*model); });
}

} // namespace oriel
