// Makes the triangles that warp a pinhole's picture into a curved one. Each vertex holds its ray in the pinhole's
// space, before the division by depth. Rays vary smoothly across the picture where texel positions run away towards the
// pinhole's horizon, so interpolating rays and dividing at each pixel needs far fewer cells; it is the projective
// mapping of Heckbert's "Fundamentals of Texture Mapping and Image Warping". The error of interpolating a smooth
// function is greatest half way between its samples, so a cell is halved until its five midpoints are right.
#include "core/view/plan/warp_grid.h"

#include <algorithm>

namespace oriel {
namespace {

/// Homogeneous texel position in x, y, z, and the inset in w.
using WarpSample = glm::dvec4;

glm::dvec2 texelOf(const WarpSample& sample) {
    return glm::dvec2(sample) / sample.z;
}

/// Splits a rectangle until plain interpolation over each cell will do. Cells have whole-pixel edges, so they meet
/// without cracks whatever their sizes.
class WarpGrid {
public:
    WarpGrid(const PanelRays& rays, const Pinhole& pinhole) : m_rays(rays), m_pinhole(pinhole) {}

    void cover(const PixelRect& cell) {
        if (cell.intersected(m_rays.request().tile).empty())
            return;
        // Samples lie at the centres of the outer pixels, which are always within the panel.
        const glm::dvec2 first = glm::dvec2(cell.origin) + 0.5;
        const glm::dvec2 extent(cell.size - 1);
        const auto sampleAt = [&](double x, double y) { return sample(first + extent * glm::dvec2(x, y)); };
        const std::array<WarpSample, 4> corners = {sampleAt(0, 0), sampleAt(1, 0), sampleAt(0, 1), sampleAt(1, 1)};
        const double reach = glm::length(extent) + 1;
        const auto [shallowest, deepest] = std::minmax({corners[0].w, corners[1].w, corners[2].w, corners[3].w});
        if (deepest < -reach)
            return;

        const auto isLinear = [&](size_t a, size_t b, double x, double y, bool nearRim) {
            const WarpSample guess = (corners[a] + corners[b]) / 2.0;
            const WarpSample truth = sampleAt(x, y);
            return glm::distance(texelOf(guess), texelOf(truth)) < tolerance &&
                   (!nearRim || std::abs(guess.w - truth.w) < tolerance);
        };
        const bool nearRim = shallowest < reach;
        const glm::dvec2 slopes = glm::abs(texelOf(corners[3]) - texelOf(corners[0])) / m_pinhole.density;
        const bool isSmall = glm::length(slopes) < widestCell && reach < longestCell;
        if (cell.size == glm::ivec2(1) ||
            (isSmall && isLinear(1, 2, .5, .5, nearRim) && isLinear(0, 1, .5, 0, nearRim) &&
             isLinear(0, 2, 0, .5, nearRim) && isLinear(2, 3, .5, 1, nearRim) && isLinear(1, 3, 1, .5, nearRim))) {
            if (deepest > -1)
                m_cells.push_back({cell, corners});
            return;
        }
        const int axis = cell.size.x >= cell.size.y ? 0 : 1;
        cover(cell.half(axis, 0));
        cover(cell.half(axis, 1));
    }

    std::optional<Patch> patch(const PixelRect& area) const {
        if (m_cells.empty())
            return std::nullopt;
        glm::dvec2 lowest(infinity);
        glm::dvec2 highest(-infinity);
        for (const Cell& cell : m_cells)
            for (const WarpSample& corner : cell.corners) {
                lowest = glm::min(lowest, texelOf(corner));
                highest = glm::max(highest, texelOf(corner));
            }
        // Filtering reads a texel further. Even edges keep the rasteriser's 2 × 2 blocks in step from tile to tile.
        const glm::dvec2 margin = 1.0 + marginTexels();
        lowest = 2.0 * glm::floor((lowest - margin) / 2.0);
        highest = 2.0 * glm::ceil((highest + margin) / 2.0);

        Patch result{m_pinhole.origin,
                     m_pinhole.axes,
                     {lowest / m_pinhole.density, highest / m_pinhole.density},
                     glm::ivec2(highest - lowest),
                     area.intersected(m_rays.request().tile),
                     {}};
        result.warp.reserve(6 * m_cells.size());
        for (const Cell& cell : m_cells)
            for (const int corner : {0, 1, 2, 2, 1, 3})
                result.warp.push_back(vertexOf(cell, corner, lowest));
        return result;
    }

private:
    struct Cell {
        PixelRect area;
        std::array<WarpSample, 4> corners;
    };

    static constexpr double tolerance = 0.1; // Texels.
    /// Midpoints cannot reveal the error along a great circle; these bounds, a slope and pixels, keep it negligible.
    static constexpr double widestCell = 0.2;
    static constexpr double longestCell = 200;

    WarpSample sample(glm::dvec2 position) const {
        const Ray ray = m_rays.at(position);
        return {m_pinhole.sees(ray, m_rays.exactInverseDistance()) * glm::dvec3(m_pinhole.density, 1), ray.inset};
    }

    glm::dvec2 marginTexels() const {
        const PlanRequest& request = m_rays.request();
        if (request.margin == 0)
            return glm::dvec2(0);
        constexpr double offAxisStretch = 3;
        return glm::min(
            m_pinhole.density * (request.margin * offAxisStretch * pixelAngle(request.camera, request.size)), 512.0);
    }

    /// Carries the samples on by half a pixel, out to the cell's corner.
    static WarpVertex vertexOf(const Cell& cell, int corner, glm::dvec2 firstTexel) {
        const glm::ivec2 side(corner & 1, corner >> 1);
        const glm::dvec2 at = glm::dvec2(side) + (glm::dvec2(side) - 0.5) / glm::dvec2(glm::max(cell.area.size - 1, 1));
        const WarpSample sample = glm::mix(glm::mix(cell.corners[0], cell.corners[1], at.x),
                                           glm::mix(cell.corners[2], cell.corners[3], at.x), at.y);
        return {glm::vec2(cell.area.origin + side * cell.area.size),
                glm::vec3(glm::dvec3(glm::dvec2(sample) - firstTexel * sample.z, sample.z)), float(sample.w)};
    }

    const PanelRays& m_rays;
    const Pinhole& m_pinhole;
    std::vector<Cell> m_cells;
};

} // namespace

std::optional<Patch> warpedPatch(const PanelRays& rays, const Pinhole& pinhole, const PixelRect& area) {
    WarpGrid grid(rays, pinhole);
    grid.cover(area);
    return grid.patch(area);
}

} // namespace oriel
