#pragma once

#include "core/drawing/lines/bounds_tree.h"
#include "core/drawing/lines/flat_geometry.h"

#include <array>
#include <span>

namespace oriel {

/// A part of a plane, in millimetres of paper or a like unit. Its loops do not cross; outer ones run anticlockwise.
class FlatRegion {
public:
    FlatRegion() = default;
    /// Where the loops' winding number is not zero.
    explicit FlatRegion(std::span<const FlatPath> loops);

    const std::vector<FlatPath>& loops() const { return m_loops; }
    FlatRegion with(const FlatRegion& other) const;
    FlatRegion within(glm::dvec2 min, glm::dvec2 max) const;
    /// With gaps of up to this width closed, and without slivers of a hundredth of it. Corners stay sharp.
    FlatRegion fused(double gap) const;

private:
    std::vector<FlatPath> m_loops;
};

/// Finds the parts of lines that lie in a region.
class RegionCover {
public:
    explicit RegionCover(const FlatRegion& region);

    /// Adds those of a line that has been moved to its left by `aside`.
    void addCovered(const FlatLine& line, double aside, StretchSet& covered) const;

private:
    std::vector<std::array<glm::dvec2, 2>> m_sides;
    BoundsTree m_tree;
    Box m_bounds;
};

} // namespace oriel
