#include "core/drawing/maps/map_parts.h"
#include "core/view/maps/section_view.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// `foot` is on the datum line. The heights are the map's.
void drawHeightScale(MapPage& page, glm::dvec2 foot, double datum, glm::dvec2 heights) {
    const double step = page.heights.roundStepUpTo(page.millimetres(12));
    const auto at = [&](double height) { return foot + glm::dvec2(0, height - datum); };
    const double lowest = std::max(std::min(heights.x, datum), page.plane.min.y - foot.y + datum);
    const double highest = std::min(std::max(heights.y, datum), page.plane.max.y - foot.y + datum);
    if (lowest >= highest)
        return;
    page.drawing.lines.push_back({DrawingLayer::Dimensions, {at(lowest), at(highest)}});
    for (auto index = int64_t(std::ceil(lowest / step - 1e-6)); double(index) <= highest / step + 1e-6; ++index) {
        const glm::dvec2 tick = at(double(index) * step);
        page.drawing.lines.push_back({DrawingLayer::Dimensions, {tick, tick - glm::dvec2(page.millimetres(1.2), 0)}});
        page.tryToWrite({DrawingLayer::Text, page.heights.ofMultiple(double(index) * step, step),
                         tick - glm::dvec2(page.millimetres(1.8), page.millimetres(0.8)), MapPage::letterHeight, 1});
    }
}

} // namespace

void drawSectionDatum(MapPage& page) {
    const Stage& stage = *page.frame.stage;
    const SectionLine line(page.frame.map.sectionLine.value(), stage.upAxis());
    const auto heights = line.heightsOn(stage);
    if (!heights)
        return;
    const double datum = line.datumUnder(*heights, page.frame.map, stage);
    const double mapAboveWorld = page.mapFromWorld[3].z;
    const glm::dvec2 left = page.placeOfWorld(line.from + line.up * datum);
    const glm::dvec2 right = page.placeOfWorld(line.to + line.up * datum);
    const auto offset = [&](glm::dvec2 place, double x, double y) {
        return place + glm::dvec2(x, y) * page.millimetres(1);
    };
    Drawing& drawing = page.drawing;
    drawing.lines.push_back({DrawingLayer::Dimensions, {left, right}, false, 0.25, LinePattern::Chain});

    for (const bool isLeft : {true, false}) {
        const glm::dvec2 end = isLeft ? left : right;
        const glm::dvec3 map = transformed(page.mapFromWorld, isLeft ? line.from : line.to);
        drawing.lines.push_back({DrawingLayer::Dimensions, {offset(end, 0, -6.5), offset(end, 0, 1.5)}, false, 0.25});
        for (const int axis : {0, 1})
            drawing.texts.push_back({DrawingLayer::Text, page.coordinates.of(map[axis]) + (axis == 0 ? " E" : " N"),
                                     offset(end, isLeft ? 1 : -1, -3.3 - 3 * axis), MapPage::letterHeight,
                                     isLeft ? 0.0 : 1.0});
    }

    // The usual sign for a level: a triangle that stands on its point.
    const glm::dvec2 middle = (left + right) / 2.0;
    drawing.areas.push_back({DrawingLayer::Dimensions, {{middle, offset(middle, 1.2, 2), offset(middle, -1.2, 2)}}});
    const bool isShort = line.length() < page.millimetres(65);
    drawing.texts.push_back({DrawingLayer::Text,
                             "Datum " + page.heights.of(datum + mapAboveWorld) + " " + page.heights.unit(),
                             offset(middle, 0, isShort ? 2.8 : -3.3), MapPage::letterHeight});
    drawHeightScale(page, left, datum + mapAboveWorld, *heights + mapAboveWorld);
}

} // namespace oriel
