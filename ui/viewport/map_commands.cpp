#include "ui/viewport/map_commands.h"

#include "core/camera/projections/orthographic.h"
#include "core/view/framing/framing.h"
#include "core/view/maps/section_view.h"
#include "core/view/maps/survey_grid.h"
#include "core/view/view_edits.h"

namespace oriel {

MapLayers MapCommands::shownLayers() const {
    const MapLayers& layers = m_hub.viewOf(m_viewport).map;
    const auto shown = m_hub.shown.find(m_viewport);
    if (shown == m_hub.shown.end() || !layers.drawsAnything())
        return layers;
    return layersSeenBy(shown->second.frame.camera, layers, shown->second.frame.stage->upAxis());
}

void MapCommands::changePlan(const QString& name, const std::function<void(MapLayers&)>& change) {
    m_hub.editView(m_viewport, name, Weight::Arranging, [&](View& view, const Stage& stage, double aspect) {
        const Camera camera = cameraFor(view, stage, aspect);
        if (!looksStraightDown(camera, stage.upAxis()) ||
            std::abs(camera.placement.angles(stage.upAxis()).yaw) > 1e-4) {
            view.projection = Orthographic();
            view = seenFrom(view, StandardView::Top);
        }
        // The cut of a section view would take half the plan away.
        if (std::exchange(view.map.sectionLine, std::nullopt))
            view.isCut = false;
        view.map.datum.reset();
        view.stereo = {};
        change(view.map);
    });
}

void MapCommands::showPlan() {
    changePlan(tr("Plan"), [](MapLayers&) {});
}

void MapCommands::toggleContours() {
    changePlan(tr("Contours"), [isOn = shownLayers().contours](MapLayers& layers) { layers.contours = !isOn; });
}

void MapCommands::toggleSpotHeights() {
    changePlan(tr("Spot heights"), [isOn = shownLayers().spotHeights != SpotHeights::Off](MapLayers& layers) {
        layers.spotHeights = isOn ? SpotHeights::Off : SpotHeights::All;
    });
}

void MapCommands::toggleCoordinateGrid() {
    changePlan(tr("Coordinate grid"),
               [isOn = shownLayers().coordinateGrid](MapLayers& layers) { layers.coordinateGrid = !isOn; });
}

void MapCommands::showSectionAlong(glm::dvec3 from, glm::dvec3 to) {
    const bool isDone = m_hub.edit(tr("Section along a line"), Weight::Editing, [&](Workspace& workspace) {
        Shot shot = workspace.shotOf(m_viewport);
        const MapLayers ofPlan = shot.view.map; // They show again on the next plan.
        shot.view = {.shading = shot.view.shading};
        shot.view.map = ofPlan;
        shot.view.map.datum.reset();
        shot.view.map.sectionLine = SectionLine::endsOf(from, to, m_hub.document.stage()->upAxis());
        lookAcrossSectionLine(shot, m_hub.document.scenes());
        const NamedView saved =
            NamedView::of(workspace.freeViewName(tr("Section").toStdString(), 1), shot, {Keep::Cut});
        workspace.saveView(saved);
        workspace.recall(saved, m_viewport);
    });
    if (isDone)
        emit m_hub.said(tr("The section is kept in the Views panel."));
}

} // namespace oriel
