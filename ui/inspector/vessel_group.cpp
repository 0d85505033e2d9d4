#include "ui/inspector/vessel_group.h"

#include "core/base/error.h"
#include "core/scene/finds/vessel_report.h"
#include "ui/common/widgets.h"

#include <QCoreApplication>
#include <QLabel>
#include <QTimer>

namespace oriel {
namespace {

QString vesselFigures(const Stage& stage) {
    QStringList lines;
    try {
        for (const auto& [label, value] : VesselReport(*vesselOf(stage), stage.metresPerUnit()).rows)
            lines.append(qt(label + ": " + value));
    } catch (const Error& error) {
        return inWindowTerms(error.what());
    }
    return lines.join('\n');
}

} // namespace

void addVesselGroup(InspectorPage& page, ViewportHub& hub) {
    QLabel* figures = plainLabel({}, true);
    figures->setObjectName("vessel-figures-text");
    figures->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QWidget* group = page.addGroup(QCoreApplication::translate("Inspector", "Vessel"),
                                   {figures, page.viewForm([](View& view) { return view.vessel.fields(); })});
    group->setObjectName("vessel-group");
    group->hide();

    // Measuring takes a moment, so it waits until a model that is being dragged has come to rest.
    auto* resting = new QTimer(group);
    resting->setSingleShot(true);
    resting->setInterval(250);
    QObject::connect(resting, &QTimer::timeout, group, [=, &hub] {
        const int viewport = hub.document.activeViewport();
        const bool isWanted = !hub.document.workspace().staging.axes.empty() || hub.viewOf(viewport).vessel.isDrawn;
        group->setVisible(isWanted);
        figures->setText(isWanted ? vesselFigures(*hub.document.stageOf(viewport)) : QString());
    });
    hub.document.observe(Change::Models | Change::Staging | Change::Viewports | Change::ActiveViewport, group,
                         [resting] { resting->start(); });
}

} // namespace oriel
