#pragma once

#include "core/base/colour.h"

#include <glm/glm.hpp>

#include <optional>
#include <string>
#include <vector>

namespace oriel {

/// In the order in which they are drawn.
enum class DrawingLayer { Grid, Contours, Hidden, Visible, Cut, Dimensions, Text };

enum class LinePattern { Solid, Dashed, Chain };

struct DrawnLine {
    DrawingLayer layer = DrawingLayer::Visible;
    std::vector<glm::dvec2> points;
    bool isClosed = false;
    double weight = 0.18; ///< Millimetres of paper.
    LinePattern pattern = LinePattern::Solid;
    Colour colour = {};
    std::optional<double> elevation = {}; ///< Of a contour, in model units.
};

/// What lies where the winding number of its loops is not zero.
struct DrawnArea {
    DrawingLayer layer = DrawingLayer::Cut;
    std::vector<std::vector<glm::dvec2>> loops;
    Colour colour = {};
    /// Millimetres of paper between lines that rise at 45°; with none, it is filled.
    std::optional<double> hatchSpacing = {};
};

/// One line of plain text.
struct DrawnText {
    DrawingLayer layer = DrawingLayer::Text;
    std::string text;
    glm::dvec2 position{0}; ///< On the baseline.
    double height = 2.5;    ///< Of its em, in millimetres of paper.
    double anchor = 0.5;    ///< The share of its width that lies before the position.
    double turn = 0;        ///< Degrees anticlockwise.
    Colour colour = {};
};

/// Vectors over a flat view. Positions are in model units on the plane of `DrawingPlane`, with y upward.
struct Drawing {
    std::vector<DrawnArea> areas;
    std::vector<DrawnLine> lines;
    std::vector<DrawnText> texts;

    bool empty() const { return areas.empty() && lines.empty() && texts.empty(); }
    void add(const Drawing& other) {
        areas.insert(areas.end(), other.areas.begin(), other.areas.end());
        lines.insert(lines.end(), other.lines.begin(), other.lines.end());
        texts.insert(texts.end(), other.texts.begin(), other.texts.end());
    }
};

} // namespace oriel
