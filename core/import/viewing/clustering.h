#pragma once

#include "core/base/progress.h"
#include "core/scene/clusters/cluster_tree.h"

namespace oriel {

/// Smaller scans are drawn whole in about a second.
constexpr size_t fewestClusteredPrimitives = 10'000'000;

/// One for the scene's large rigid meshes and one for its clouds, where they have at least `fewest` primitives.
std::vector<std::shared_ptr<const ClusterTree>> clusterTreesOf(const Scene& scene, const Progress& progress,
                                                               size_t fewest = fewestClusteredPrimitives);

} // namespace oriel
