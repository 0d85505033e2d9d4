#include "ui/window/unit_button.h"

#include "core/export/job/sizing.h"
#include "ui/common/widgets.h"

#include <QMenu>

namespace oriel {
UnitButton::UnitButton(ViewportHub& hub) : m_hub(hub) {
    setObjectName("assumedUnit");
    setFlat(true);
    setIcon(oriel::icon("distance"));
    setToolTip(tr("The file states no unit. Choose the one that gives the model its true size."));
    setMenu(new QMenu(this));
    for (const std::string& name : namesOf(Unit{}))
        menu()->addAction(QString(), this, [this, unit = valueNamed<Unit>(name)] {
            m_hub.edit(tr("Units"), Weight::Editing, [&](Workspace& workspace) { workspace.staging.unit = unit; });
        });
    menu()->addSeparator();
    menu()->addAction(tr("Scale by a Known Distance"), this, [this] { m_hub.setTool(Tool::Scale); });
    hub.document.observe(Change::Models | Change::Staging, this, [this] { refresh(); });
}

void UnitButton::refresh() {
    const auto stage = m_hub.document.stage();
    const bool isAssumed = unitsWarning(*stage) && !stage->scenes().front()->nodes.empty();
    setVisible(isAssumed);
    if (!isAssumed)
        return;
    const auto diagonal = [&](double metresPerUnit) {
        return qt(formatLength(stage->wholeSizeOf(0), metresPerUnit, 3));
    };
    setText(tr("Diagonal %1, if the unit is %2")
                .arg(diagonal(stage->metresPerUnit()), qt(formatLength(1, stage->metresPerUnit()))));
    for (size_t unit = 0; unit < namesOf(Unit{}).size(); ++unit)
        menu()
            ->actions()
            .at(qsizetype(unit))
            ->setText(tr("%1: diagonal %2").arg(qt(nameOf(Unit(unit))), diagonal(metresPer(Unit(unit)))));
}

} // namespace oriel
