#pragma once

#include "core/raster/detail/detail_levels.h"
#include "core/view/frame.h"

#include <algorithm>

namespace oriel {

/// Instances that one call can draw: of one mesh, and alike in all but their placement.
struct Batch {
    std::shared_ptr<const Mesh> mesh; ///< The instances' own, or a stand-in for it.
    std::vector<const Instance*> instances;
    bool isSeeThrough = false;
};

/// Whether surfaces show their own materials, and so may be see-through, mirrors or glass.
inline bool showsMaterials(Shading shading) {
    return shading == Shading::Lit || shading == Shading::Unlit || shading == Shading::Edges;
}

/// What a frame draws, in order. The order depends on `camera` alone, so that all tiles agree on it.
/// With a budget, meshes give way to stand-ins until those in view have no more primitives than that.
std::vector<Batch> drawList(const Frame& frame, const Camera& camera, DetailLevels& levels,
                            std::optional<size_t> budget);

struct PrimitiveRange {
    size_t first = 0;
    size_t count = 0;
};

size_t primitivesIn(std::span<const PrimitiveRange> ranges);
/// The same primitives, in ranges of at most `longest`.
std::vector<PrimitiveRange> cutUp(std::span<const PrimitiveRange> ranges, size_t longest);

/// Those that may lie on the positive side of all the world-space planes.
void findVisibleRanges(const Mesh& mesh, const glm::dmat4& worldFromMesh, std::span<const glm::dvec4> planes,
                       std::vector<PrimitiveRange>& ranges);

inline bool isOutside(const Box& box, std::span<const glm::dvec4> planes) {
    return std::ranges::any_of(planes, [&](const glm::dvec4& plane) { return box.isBehind(plane); });
}

} // namespace oriel
