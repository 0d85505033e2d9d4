#pragma once

#include "core/drawing/drawing.h"

namespace oriel {

/// Without the points that lie within `tolerance` of the line that is left (Douglas and Peucker, 1973).
std::vector<glm::dvec2> thinnedLine(const std::vector<glm::dvec2>& points, double tolerance);

/// The pieces that lie within a rectangle.
std::vector<DrawnLine> piecesWithin(const DrawnLine& line, glm::dvec2 min, glm::dvec2 max);

} // namespace oriel
