#include "core/drawing/maps/map_lines.h"

#include "core/drawing/lines/flat_geometry.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace oriel {
namespace {

/// `keptOf` gives the stretches of a straight step that stay, in order.
std::vector<DrawnLine> keptPiecesOf(const DrawnLine& line, const auto& keptOf) {
    std::vector<FlatPath> paths;
    bool isDrawing = false;
    bool keepsStart = false;
    for (size_t index = 0; index + (line.isClosed ? 0 : 1) < line.points.size(); ++index) {
        const FlatLine step(line.points[index], line.points[(index + 1) % line.points.size()]);
        if (step.length == 0)
            continue;
        bool goesOn = std::exchange(isDrawing, false);
        for (const LineStretch& kept : keptOf(step)) {
            keepsStart = keepsStart || (index == 0 && kept.from == 0);
            if (!std::exchange(goesOn, false) || kept.from > 0)
                paths.push_back({step.at(kept.from)});
            paths.back().push_back(step.at(kept.to));
            isDrawing = kept.to == step.length;
        }
    }
    if (line.isClosed && keepsStart && isDrawing) {
        if (paths.size() == 1)
            return {line};
        paths.back().insert(paths.back().end(), paths.front().begin() + 1, paths.front().end());
        paths.erase(paths.begin());
    }
    std::vector<DrawnLine> pieces;
    pieces.reserve(paths.size());
    for (FlatPath& path : paths)
        pieces.push_back({line.layer, std::move(path), false, line.weight, line.pattern, line.colour, line.elevation});
    return pieces;
}

} // namespace

std::vector<DrawnLine> piecesWithin(const DrawnLine& line, glm::dvec2 min, glm::dvec2 max) {
    return keptPiecesOf(line, [&](const FlatLine& step) {
        const LineStretch inside = step.within(min, max);
        return std::vector<LineStretch>(inside.length() > 0 ? 1 : 0, inside);
    });
}

double figuresWidth(const DrawnText& text) {
    constexpr double digitWidth = 0.62; // In ems.
    return digitWidth * text.height * double(text.text.size());
}

void openGapsForLabels(Drawing& drawing, double unitsPerMillimetre) {
    constexpr double room = 0.35; // Millimetres.
    struct Label {
        FlatLine baseline; ///< From its middle.
        glm::dvec2 min;
        glm::dvec2 max;
    };
    std::vector<Label> labels;
    for (const DrawnText& text : drawing.texts)
        if (const glm::dvec2 along(std::cos(glm::radians(text.turn)), std::sin(glm::radians(text.turn)));
            text.layer == DrawingLayer::Contours)
            labels.push_back({{text.position, text.position + along * unitsPerMillimetre},
                              (glm::dvec2(-figuresWidth(text) / 2, 0) - room) * unitsPerMillimetre,
                              (glm::dvec2(figuresWidth(text) / 2, 0.73 * text.height) + room) * unitsPerMillimetre});
    if (labels.empty())
        return;
    const auto clearOfLabels = [&](const FlatLine& step) {
        StretchSet covered;
        for (const auto& [baseline, min, max] : labels) {
            const glm::dvec2 start = baseline.placeOf(step.start);
            if (glm::dot(start, start) > 2 * (step.length * step.length + glm::dot(max, max)))
                continue;
            if (const LineStretch under = FlatLine(start, baseline.placeOf(step.at(step.length))).within(min, max);
                under.length() > 0)
                covered.add(under, 0);
        }
        return covered.gapsWithin(step.length, covered.stretches.empty() ? 0 : 1e-3 * unitsPerMillimetre);
    };
    for (DrawnLine& line : std::exchange(drawing.lines, {}))
        if (line.layer == DrawingLayer::Contours)
            std::ranges::move(keptPiecesOf(line, clearOfLabels), std::back_inserter(drawing.lines));
        else
            drawing.lines.push_back(std::move(line));
}

} // namespace oriel
