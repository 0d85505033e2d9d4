#pragma once

#include "core/raster/detail/draw_list.h"

namespace oriel {

/// Where a mesh lands in a framebuffer.
struct CullingView {
    glm::dmat4 clipFromNear{1};
    glm::dmat4 nearFromMesh{1};
    glm::ivec2 size{1};             ///< Texels.
    std::vector<glm::vec2> samples; ///< Within a texel, 0 to 1.
    /// Whether triangles hide what is behind them, when their corners run counter-clockwise and clockwise on screen.
    std::array<bool, 2> hides{};
    float grid = 1.0F / 256; ///< Texels; the rasteriser rounds corners to it.

    /// To texels, and a depth from 0 to 1.
    glm::dmat4 texelFromNear() const;
    /// What rounding may add to a position within a mesh's bounds, times w: in texels, and in depth.
    glm::vec2 roundingNoise(const LocalBox& bounds) const;
};

/// The indices of those triangles that may change a sample. The others slip between the samples or are hidden; in a
/// dense mesh they are most, and a software rasteriser takes ten times as long to find that out.
std::vector<uint32_t> cullTriangles(const Mesh& mesh, std::span<const PrimitiveRange> ranges, const CullingView& view);

} // namespace oriel
