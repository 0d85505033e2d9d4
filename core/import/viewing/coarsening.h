#pragma once

#include "core/scene/clusters/cluster_tree.h"

namespace oriel {

/// A mesh on its way from one level of a ClusterTree to the next.
class Coarsening {
public:
    struct Vertex {
        uint64_t cell;  ///< Its zOrderKey at the coming level.
        uint32_t chart; ///< The same for vertices whose texture coordinates can be averaged.
        uint32_t index;

        auto operator<=>(const Vertex&) const = default;
    };

    Coarsening(std::shared_ptr<const Mesh> mesh, const glm::dmat4& gridFromMesh);

    /// Sorted.
    std::span<const Vertex> vertices() const { return m_vertices; }
    glm::dvec3 placeOf(const Vertex& vertex) const {
        return transformed(m_gridFromMesh, glm::dvec3(m_mesh->positions[vertex.index]));
    }
    /// The mesh at the next level, starting with level 0. Null if nothing is left.
    std::shared_ptr<const Mesh> next(const ClusterTree& tree);

private:
    std::shared_ptr<const Mesh> m_mesh;
    glm::dmat4 m_gridFromMesh;
    size_t m_level = 0;
    float m_uvReach = 0; ///< The most by which texture coordinates differ within a cell, but across a seam.
    std::vector<Vertex> m_vertices;
};

} // namespace oriel
