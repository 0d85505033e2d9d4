#pragma once

#include "core/raster/detail/triangle_culler.h"
#include "core/scene/query/mesh_facts.h"

namespace oriel {

/// How many texels across the points of a flat pass are, as surface.vert has it.
struct PointSizes {
    float least = 1;
    PointWidths widths = {}; ///< Without steps, all have the least size.
    float perWidth = 0;      ///< For a unit of the mesh's space, where the clip space's w is 1.
    float most = 1;
};

/// Those of some opaque points that may show. In a dense cloud, most are hidden by others.
std::vector<uint32_t> cullPoints(const Mesh& cloud, std::span<const PrimitiveRange> ranges, const CullingView& view,
                                 const PointSizes& sizes);

} // namespace oriel
