#pragma once

#include <glm/glm.hpp>

#include <cmath>
#include <limits>
#include <vector>

namespace oriel {

/// Square cells on a plan, in rows from north to south.
struct CellGrid {
    glm::dvec2 corner{0}; ///< The outer one in the north-west.
    double step = 1;
    glm::ivec2 size{0};

    size_t count() const { return size_t(size.x) * size_t(size.y); }
    /// Whole numbers give the centres of cells.
    glm::dvec2 placeOf(glm::dvec2 cell) const { return corner + (cell + 0.5) * glm::dvec2(step, -step); }
    glm::dvec2 cellAt(glm::dvec2 place) const { return (place - corner) / glm::dvec2(step, -step) - 0.5; }
    CellGrid part(glm::ivec2 first, glm::ivec2 most) const {
        return {placeOf(glm::dvec2(first) - 0.5), step, glm::min(most, size - first)};
    }
    bool operator==(const CellGrid&) const = default;
};

/// The height at the centre of each cell; NaN where there is no surface.
struct HeightGrid {
    static constexpr double none = std::numeric_limits<double>::quiet_NaN();

    CellGrid cells;
    std::vector<double> heights;

    explicit HeightGrid(const CellGrid& grid) : cells(grid), heights(grid.count(), none) {}

    double& at(int column, int row) { return heights[size_t(row) * size_t(cells.size.x) + size_t(column)]; }
    /// Also outside the grid.
    double heightOf(int column, int row) const {
        const bool isInside = column >= 0 && row >= 0 && column < cells.size.x && row < cells.size.y;
        return isInside ? heights[size_t(row) * size_t(cells.size.x) + size_t(column)] : none;
    }
    void raise(int column, int row, double height) { at(column, row) = std::fmax(at(column, row), height); }
};

} // namespace oriel
