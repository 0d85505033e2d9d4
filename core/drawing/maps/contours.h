#pragma once

#include "core/scene/query/heights/height_grid.h"

#include <cstdint>

namespace oriel {

/// It runs with the higher ground on its left.
struct Contour {
    int64_t level = 0; ///< Its height, in intervals.
    std::vector<glm::dvec2> points;
    bool isClosed = false; ///< The first point is then not repeated.
};

/// Joined lines at each multiple of the interval, the lowest first. They end where the grid has no heights.
std::vector<Contour> contoursOf(const HeightGrid& grid, double interval);

/// Evens out each height with those around it, and leaves slopes as they are.
HeightGrid smoothed(const HeightGrid& grid);

} // namespace oriel
