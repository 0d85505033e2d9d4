#include "core/drawing/map_drawing.h"

#include "core/drawing/maps/map_parts.h"
#include "core/scene/query/heights/top_surface.h"
#include "core/view/maps/section_view.h"

namespace oriel {
namespace {

/// Says in the bottom-right corner what the figures mean.
void writeMapNote(MapPage& page, const MapRelief* relief) {
    const SurveyFigures& figures = page.heights;
    const bool isGround = relief && page.frame.map.surface != MapSurface::Top && hasGroundPoints(*page.frame.stage);
    std::string note = (isGround ? "Ground heights in " : "Heights in ") + figures.unit();
    if (relief && relief->isTooFine)
        note += "; the contours are too many to be drawn";
    else if (relief && !relief->contours.empty())
        note += ", contours every " + figures.ofMultiple(relief->interval, relief->interval) + " " + figures.unit();
    page.tryToWrite({DrawingLayer::Text, note,
                     glm::dvec2(page.plane.max.x, page.plane.min.y) + glm::dvec2(-2, 2) * page.millimetres(1),
                     MapPage::letterHeight, 1});
}

} // namespace

Drawing mapDrawingOf(const Frame& frame, const DrawingPlane& plane, const Marks& marks, const MarkStyle& style,
                     bool hasNote) {
    const MapLayers layers = layersSeenBy(plane.camera, frame.map, frame.stage->upAxis());
    if (!layers.drawsAnything())
        return {};
    MapPage page(frame, plane, style);
    if (layers.sectionLine)
        drawSectionDatum(page);
    const auto relief = layers.contours || layers.spotHeights == SpotHeights::All ? MapRelief::of(page) : nullptr;
    if ((layers.contours || layers.spotHeights != SpotHeights::Off) && (hasNote || (relief && relief->isTooFine)))
        writeMapNote(page, relief.get());
    if (layers.spotHeights != SpotHeights::Off)
        drawMarkedHeights(page, marks);
    if (layers.coordinateGrid)
        drawCoordinateGrid(page);
    if (layers.contours)
        drawContours(page, *relief);
    if (layers.spotHeights == SpotHeights::All)
        drawAutomaticHeights(page, *relief);
    return std::move(page.drawing);
}

} // namespace oriel
