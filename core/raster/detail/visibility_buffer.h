#pragma once

#include "core/raster/detail/triangle_culler.h"

#include <cstdlib>

namespace oriel {

/// Which triangle of a mesh is the nearest at each sample, in square blocks of texels.
struct VisibleTriangles {
    // As in visibility.glsl.
    static constexpr int blockSide = 8;
    static constexpr size_t mostSamples = 4;

    /// One sample of each of a block's texels.
    struct Block {
        glm::vec2 middle; ///< Texels.
        uint32_t first;   ///< Into `codes`, where its rows follow each other from the bottom.
    };

    /// 0 for none. Otherwise bit 0 is set if the triangle runs clockwise on the screen, bits 1 to 3 name the sample at
    /// which it is shaded or are `mostSamples` for the texel's middle, and the rest are its number plus 1.
    std::vector<uint32_t> codes;
    /// For each sample of a texel: the blocks that hold counter-clockwise triangles, and those with clockwise ones.
    std::vector<std::array<std::vector<Block>, 2>> blocks;
    /// The indices of triangles that were left out for being large, or cut by a plane.
    std::vector<uint32_t> leftOver;
};

/// A software driver shades sixteen pixels for each triangle, however small. For dense meshes it is several times
/// faster to find the nearest triangle of each sample here, and let the driver shade each sample once.
class VisibilityBuffer {
public:
    static constexpr size_t fewestTriangles = 4000;

    /// `cuts` are planes in the mesh's space, with the kept side positive; `shift` is added to all texel positions.
    /// Triangles that hide nothing in the view count as culled. Nothing is returned where the driver would be faster.
    std::optional<VisibleTriangles> draw(const Mesh& mesh, std::span<const PrimitiveRange> ranges,
                                         const CullingView& view, std::span<const glm::dvec4> cuts, glm::ivec2 shift);

private:
    /// Empties those blocks again.
    VisibleTriangles take(std::span<const size_t> blocks, size_t columns, size_t samples);

    /// All zero between calls. It is from calloc, so that pages which no triangle reaches take no memory.
    std::unique_ptr<uint64_t, decltype(&std::free)> m_keys{nullptr, &std::free};
    size_t m_capacity = 0;
};

} // namespace oriel
