#include "core/drawing/maps/map_parts.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oriel {
namespace {

/// A cross, with its height at whichever corner is free. One that the user marked is drawn in any case.
void drawSpotHeight(MapPage& page, glm::dvec3 map, bool isMarked, double clearance) {
    const glm::dvec2 place = page.placeOfMap(map);
    if (glm::clamp(place, page.plane.min, page.plane.max) != place)
        return;
    const auto labelAt = [&](glm::dvec2 offset) {
        return DrawnText{DrawingLayer::Text, page.heights.of(map.z), place + offset * page.millimetres(1),
                         MapPage::letterHeight, offset.x > 0 ? 0.0 : 1.0};
    };
    const std::array<glm::dvec2, 4> offsets = {{{0.9, 0.6}, {0.9, -2.2}, {-0.9, 0.6}, {-0.9, -2.2}}};
    if (std::ranges::none_of(offsets, [&](glm::dvec2 offset) { return page.tryToWrite(labelAt(offset), clearance); })) {
        if (!isMarked)
            return;
        page.drawing.texts.push_back(labelAt(offsets[0]));
    }
    for (const glm::dvec2 arm : {glm::dvec2(page.millimetres(0.8), 0), glm::dvec2(0, page.millimetres(0.8))})
        page.drawing.lines.push_back(
            {.layer = DrawingLayer::Dimensions, .points = {place - arm, place + arm}, .elevation = map.z});
}

/// Whether a cell stands out by `least` from a whole ring around it: upwards for a `sign` of 1, and downwards for −1.
bool standsOut(const HeightGrid& grid, glm::ivec2 cell, double sign, int radius, double least) {
    const double own = sign * grid.heightOf(cell.x, cell.y);
    for (int y = -radius; y <= radius; ++y)
        for (int x = -radius; x <= radius; ++x) {
            const double other = sign * grid.heightOf(cell.x + x, cell.y + y);
            if (std::max(std::abs(x), std::abs(y)) == radius ? !(other < own - least) : other > own)
                return false;
        }
    return true;
}

/// Of a block's highest or lowest cells the one nearest to their middle, as a top may be flat.
glm::ivec2 extremeOfBlock(const HeightGrid& grid, glm::ivec2 first, int side, double sign) {
    std::vector<glm::dvec2> best = {first};
    double height = -infinity;
    for (int y = first.y; y < first.y + side; ++y)
        for (int x = first.x; x < first.x + side; ++x)
            if (const double own = sign * grid.heightOf(x, y); own >= height) {
                if (std::exchange(height, own) < own)
                    best.clear();
                best.emplace_back(x, y);
            }
    glm::dvec2 middle(0);
    for (const glm::dvec2& cell : best)
        middle += cell / double(best.size());
    return std::ranges::min(best, {}, [&](glm::dvec2 cell) { return glm::distance(cell, middle); });
}

} // namespace

void drawMarkedHeights(MapPage& page, const Marks& marks) {
    for (const Mark& mark : marks)
        if (mark.isShown && (mark.kind == MarkKind::Pin || mark.kind == MarkKind::Height))
            for (const glm::dvec3& point : mark.worldPoints(*page.frame.stage))
                drawSpotHeight(page, transformed(page.mapFromWorld, point), true, 0.3);
}

void drawAutomaticHeights(MapPage& page, const MapRelief& relief) {
    const HeightGrid& grid = relief.grid;
    const CellGrid& cells = grid.cells;
    const auto drawAt = [&](glm::ivec2 cell, double clearance) {
        if (const double height = grid.heightOf(cell.x, cell.y); !std::isnan(height))
            drawSpotHeight(page, {cells.placeOf(cell), height}, false, clearance);
    };
    if (cells.count() == 0)
        return;
    const int radius = std::max(2, int(page.millimetres(12) / cells.step));
    const double least = relief.interval > 0 ? relief.interval / 2 : page.millimetres(0.1);
    for (int y = 0; y < cells.size.y; y += radius)
        for (int x = 0; x < cells.size.x; x += radius)
            for (const double sign : {1.0, -1.0})
                if (const glm::ivec2 cell = extremeOfBlock(grid, {x, y}, radius, sign);
                    standsOut(grid, cell, sign, radius, least))
                    drawAt(cell, 2);

    // Midway between round coordinates, which keeps them off the lines of a grid.
    const double spacing = page.coordinates.roundStepUpTo(page.millimetres(75)) / 2;
    const glm::dvec2 first = glm::floor(glm::dvec2(page.boundsOnMap().min) / spacing) + 0.5;
    const glm::ivec2 counts = glm::dvec2(page.boundsOnMap().size()) / spacing + 2.0;
    for (int y = 0; y < counts.y; ++y)
        for (int x = 0; x < counts.x; ++x)
            drawAt(glm::clamp(glm::round(cells.cellAt((first + glm::dvec2(x, y)) * spacing)), glm::dvec2(-1),
                              glm::dvec2(cells.size)),
                   4);
}

} // namespace oriel
