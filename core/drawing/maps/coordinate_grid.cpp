#include "core/drawing/maps/map_lines.h"
#include "core/drawing/maps/map_parts.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr Colour coordinateGridInk{{30, 80, 150}};

/// Beside a line that runs from the picture's edge, and never upside down.
DrawnText gridLabel(const MapPage& page, const std::string& text, glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 inwards = glm::normalize(to - from);
    const bool readsInwards = inwards.x > 1e-6 || (inwards.x > -1e-6 && inwards.y > 0);
    const glm::dvec2 along = readsInwards ? inwards : -inwards;
    return {DrawingLayer::Text,
            text,
            from + inwards * page.millimetres(1.5) + glm::dvec2(-along.y, along.x) * page.millimetres(0.7),
            MapPage::letterHeight,
            readsInwards ? 0.0 : 1.0,
            glm::degrees(std::atan2(along.y, along.x)),
            coordinateGridInk};
}

} // namespace

void drawCoordinateGrid(MapPage& page) {
    const Box shown = page.boundsOnMap();
    const glm::dvec2 size = page.plane.max - page.plane.min;
    const double spacing = page.frame.map.coordinateSpacing.value_or(
        page.coordinates.roundStepUpTo(std::min(page.millimetres(75), std::min(size.x, size.y) / 2)));
    if (spacing < page.millimetres(1)) {
        page.tryToWrite({DrawingLayer::Text, "The coordinate grid is too fine to be drawn", page.plane.at({0, 0.9})});
        return;
    }
    // Eastings are written at the north edge and northings at the west edge, clear of a scale bar.
    for (const int axis : {0, 1})
        for (auto index = int64_t(std::ceil(shown.min[axis] / spacing)); double(index) * spacing < shown.max[axis];
             ++index) {
            const double value = double(index) * spacing;
            std::vector<glm::dvec2> ends = {{shown.min.x, shown.max.y}, {shown.max.x, shown.min.y}};
            for (glm::dvec2& end : ends) {
                end[axis] = value;
                end = page.placeOfMap(end);
            }
            const std::string text = page.coordinates.ofMultiple(value, spacing) + (axis == 0 ? " E" : " N");
            for (const DrawnLine& line :
                 piecesWithin({DrawingLayer::Grid, ends, false, 0.1, LinePattern::Solid, coordinateGridInk},
                              page.plane.min, page.plane.max)) {
                page.drawing.lines.push_back(line);
                page.tryToWrite(gridLabel(page, text, line.points.front(), line.points.back()), 2);
            }
        }
}

} // namespace oriel
