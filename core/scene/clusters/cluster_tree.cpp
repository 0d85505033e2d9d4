#include "core/scene/clusters/cluster_tree.h"

#include "core/base/z_order.h"

namespace oriel {

glm::dvec3 ClusterTree::meanOfCell(glm::dvec3 place, size_t level) const {
    const CellTable& table = cells[level];
    const glm::uvec3 cell = glm::uvec3(place) >> unsigned(level);
    const uint64_t* found = std::ranges::lower_bound(table.keys, zOrderKey(cell));
    if (found == table.keys.end() || *found != zOrderKey(cell))
        return place;
    return (glm::dvec3(cell) + glm::dvec3(table.means[size_t(found - table.keys.begin())])) * double(1U << level);
}

std::optional<Clusters> clustersOf(const Scene& scene, const Mesh& mesh) {
    if (mesh.primitiveCount() >= ClusterTree::fewestPrimitivesOfMember)
        for (const auto& tree : scene.clusterTrees)
            for (const ClusteredMesh& member : tree->members)
                if (scene.meshes[member.mesh].get() == &mesh)
                    return Clusters{*tree, member};
    return std::nullopt;
}

void adoptClusterFacts(const Scene& scene) {
    for (const auto& tree : scene.clusterTrees)
        for (const ClusteredMesh& member : tree->members) {
            adoptFacts(scene.meshes[member.mesh], member.facts);
            for (const ClusteredMesh::Level& level : member.levels)
                adoptFacts(level.mesh, level.facts);
        }
}

} // namespace oriel
