#pragma once

#include "core/import/geometry/corners.h"
#include "core/import/scene_builder.h"

#include <unordered_map>

namespace oriel::printing {

/// What one triangle looks like. Colours are sRGB, and multiply the material's.
struct Coat {
    uint32_t material = 0;
    std::optional<std::array<glm::u8vec4, 3>> colours = {};
    std::optional<std::array<glm::vec2, 3>> uvs = {};
};

/// A material that joins the scene when it is first used.
class LazyMaterial {
public:
    explicit LazyMaterial(Material material = {}) : m_material(std::move(material)) {}

    uint32_t indexIn(SceneBuilder& builder) {
        if (!m_index)
            m_index = builder.addMaterial(m_material);
        return *m_index;
    }

private:
    Material m_material;
    std::optional<uint32_t> m_index;
};

/// An object's vertices, and triangles on them that become one mesh for each material.
class Shell {
public:
    void addVertex(glm::dvec3 position);
    uint32_t addMidpoint(uint32_t one, uint32_t other);
    size_t vertexCount() const { return m_pools.positions.size(); }

    void addTriangle(glm::uvec3 vertices, const Coat& coat);
    /// Moves the triangles so far into the scene. The vertices stay, for the object's next volume.
    std::vector<uint32_t> takeMeshes(SceneBuilder& builder);

private:
    MeshData m_pools;
    std::map<uint32_t, CornerLists> m_batches; ///< By material.
    // Places in the pools, by the bits of their values, so that corners that look alike share a vertex.
    std::unordered_map<uint32_t, uint32_t> m_colours;
    std::unordered_map<uint64_t, uint32_t> m_uvs;
};

} // namespace oriel::printing
