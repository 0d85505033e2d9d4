#pragma once

#include "core/scene/model/scene.h"
#include "core/scene/query/mesh_facts.h"

namespace oriel {

/// The cells of one size that hold any vertex.
struct CellTable {
    Array<uint64_t> keys;   ///< Sorted, as zOrderKey gives them.
    Array<glm::vec3> means; ///< Of each cell's vertices, from 0 to 1 across it.
};

/// One of a scene's meshes in a ClusterTree.
struct ClusteredMesh {
    struct Level {
        std::shared_ptr<const Mesh> mesh;
        MeshFacts facts;
    };

    uint32_t mesh = 0;
    glm::dmat4 gridFromMesh{1}; ///< Includes the mesh's origin.
    MeshFacts facts;
    /// In each, all that lies in one of that level's cells has become one point. They end where nothing is left.
    std::vector<Level> levels;
};

/// A scene's large meshes of one kind on an octree, whose cells at level n have sides of 2ⁿ grid units. The meshes
/// share the cells, so those that meet still do so at every level.
struct ClusterTree {
    static constexpr size_t fewestPrimitivesOfMember = 2000;

    size_t levelCount = 0;
    std::vector<CellTable> cells; ///< By level; only for triangles.
    std::vector<ClusteredMesh> members;

    /// Where the vertices of the cell that holds this place have gone. Both are in grid units.
    glm::dvec3 meanOfCell(glm::dvec3 place, size_t level) const;
};

struct Clusters {
    const ClusterTree& tree;
    const ClusteredMesh& member;
};

std::optional<Clusters> clustersOf(const Scene& scene, const Mesh& mesh);
/// Lets all queries use the facts that came with the scene's trees.
void adoptClusterFacts(const Scene& scene);

} // namespace oriel
