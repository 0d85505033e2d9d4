#pragma once

#include "core/raster/detail/cluster_choice.h"
#include "core/raster/detail/detail_levels.h"
#include "core/raster/detail/parts/part_crowds.h"
#include "core/view/frame.h"

namespace oriel {

/// Whether surfaces show their own materials, and so may be see-through, mirrors or glass.
inline bool showsMaterials(Shading shading) {
    return shading == Shading::Lit || shading == Shading::Unlit || shading == Shading::Edges;
}

/// What a frame draws, in order. The order depends on `camera` alone, so that all tiles agree on it.
/// With a budget, meshes give way to stand-ins until those in view have no more primitives than that.
/// With an allowance, huge scans are drawn from their ClusterTrees.
std::vector<Batch> drawList(const Frame& frame, const Camera& camera, DetailLevels& levels, PartCrowds& crowds,
                            std::optional<size_t> budget, const std::optional<CellAllowance>& allowance);

} // namespace oriel
