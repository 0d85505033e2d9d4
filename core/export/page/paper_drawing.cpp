#include "core/export/page/paper_drawing.h"

#include "core/export/page/cairo_painter.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace oriel {
namespace {

void changePositions(Drawing& drawing, const auto& change) {
    for (DrawnArea& area : drawing.areas)
        for (std::vector<glm::dvec2>& loop : area.loops)
            std::ranges::transform(loop, loop.begin(), change);
    for (DrawnLine& line : drawing.lines)
        std::ranges::transform(line.points, line.points.begin(), change);
    for (DrawnText& text : drawing.texts)
        text.position = change(text.position);
}

constexpr std::array layerTitles = {"Grid", "Contours", "Hidden", "Visible", "Cut", "Dimensions", "Text"};

} // namespace

Drawing onPaper(Drawing drawing, const DrawingPlane& plane, const PaperBox& box) {
    const glm::dvec2 topLeft(plane.min.x, plane.max.y);
    const glm::dvec2 factor = box.size() / (plane.max - plane.min) * glm::dvec2(1, -1);
    changePositions(drawing, [&](glm::dvec2 position) { return box.min + (position - topLeft) * factor; });
    return drawing;
}

Drawing movedOnPaper(Drawing drawing, glm::dvec2 way) {
    changePositions(drawing, [&](glm::dvec2 position) { return position + way; });
    return drawing;
}

PaperBox boundsOnPaper(const Drawing& drawing) {
    PaperBox bounds;
    for (const DrawnArea& area : drawing.areas)
        for (const std::vector<glm::dvec2>& loop : area.loops)
            for (const glm::dvec2& point : loop)
                bounds.add(point);
    for (const DrawnLine& line : drawing.lines)
        for (const glm::dvec2& point : line.points)
            bounds.add(PaperBox{point, point}.grown(line.weight / 2));
    for (const DrawnText& text : drawing.texts) {
        const glm::dvec2 along(std::cos(glm::radians(text.turn)), -std::sin(glm::radians(text.turn)));
        const glm::dvec2 up(along.y, -along.x);
        const double width = letteringWidth(text.text, text.height);
        for (const double share : {-text.anchor, 1 - text.anchor})
            for (const double rise : {-0.25, 0.85})
                bounds.add(text.position + along * share * width + up * rise * text.height);
    }
    return bounds;
}

std::vector<double> dashesOf(const DrawnLine& line) {
    // ISO 128 has them in line widths, which for a fine line would be too short to see.
    const double unit = std::max(line.weight, 0.2);
    if (line.pattern == LinePattern::Dashed)
        return {10 * unit, 5 * unit};
    if (line.pattern == LinePattern::Chain)
        return {28 * unit, 5 * unit, unit, 5 * unit};
    return {};
}

std::vector<DrawingLayer> drawingLayers() {
    std::vector<DrawingLayer> layers;
    for (size_t layer = 0; layer < layerTitles.size(); ++layer)
        layers.push_back(DrawingLayer(layer));
    return layers;
}

std::string layerTitle(DrawingLayer layer) {
    return layerTitles.at(size_t(layer));
}

} // namespace oriel
