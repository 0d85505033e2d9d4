#include "ui/window/unit_button.h"

#include "core/export/job/sizing.h"
#include "ui/common/widgets.h"

#include <QMenu>

namespace oriel {
namespace {

QString diagonalOf(const Stage& stage, double metresPerUnit) {
    return qt(formatLength(stage.scenes().empty() ? 0 : stage.wholeSizeOf(0), metresPerUnit, 3));
}

} // namespace

QMenu* unitMenu(ViewportHub& hub, QWidget& parent) {
    auto* menu = new QMenu(&parent);
    for (const std::string& name : namesOf(Unit{})) {
        const Unit unit = valueNamed<Unit>(name).value();
        QAction* action = menu->addAction(qt(name), menu, [&hub, unit] {
            hub.edit(UnitButton::tr("Units"), Weight::Editing,
                     [&](Workspace& workspace) { workspace.staging.unit = unit; });
        });
        QObject::connect(menu, &QMenu::aboutToShow, action, [=, &hub] {
            action->setText(
                UnitButton::tr("%1: diagonal %2").arg(qt(name), diagonalOf(*hub.document.stage(), metresPer(unit))));
        });
    }
    menu->addSeparator();
    menu->addAction(UnitButton::tr("Scale by a Known Distance"), menu, [&hub] { hub.setTool(Tool::Scale); });
    return menu;
}

UnitButton::UnitButton(ViewportHub& hub) : m_hub(hub) {
    setObjectName("assumedUnit");
    setFlat(true);
    setIcon(oriel::icon("distance"));
    setToolTip(tr("The file states no unit. Choose the one that gives the model its true size."));
    setMenu(unitMenu(hub, *this));
    hub.document.observe(Change::Models | Change::Staging, this, [this] { refresh(); });
}

void UnitButton::refresh() {
    const auto stage = m_hub.document.stage();
    const bool isAssumed = unitsWarning(*stage) && !stage->scenes().front()->nodes.empty();
    setVisible(isAssumed);
    if (isAssumed)
        setText(tr("Diagonal %1, if the unit is %2")
                    .arg(diagonalOf(*stage, stage->metresPerUnit()), qt(formatLength(1, stage->metresPerUnit()))));
}

} // namespace oriel
