#pragma once

#include "core/import/formats/fbx/deformers.h"
#include "core/import/formats/fbx/materials.h"
#include "core/import/formats/fbx/polygons.h"

namespace oriel::fbx {

/// Makes meshes from the polygons of one geometry, each from some of them.
class MeshMaker {
public:
    /// Throws Error.
    MeshMaker(const Object& geometry, const glm::dmat4& nodeFromGeometry);

    const Polygons& polygons() const { return m_polygons; }
    bool hasColours() const { return !m_colours.empty(); }
    /// Whether normals, UVs or colours were missing for some of the corners so far.
    bool fellShort() const;

    /// Call these before `make`.
    void setSkinning(Skinning skinning) { m_skinning = std::move(skinning); }
    void addShape(std::vector<PointOffset> offsets);

    /// All of `chosen` must have as many corners as suit the primitive.
    MeshData make(std::span<const uint32_t> chosen, Primitive primitive, const Surface& surface);

private:
    /// All that can differ between corners at one point.
    struct Look {
        glm::vec3 normal{0};
        std::array<glm::vec2, 2> uvs{};
        glm::u8vec4 colour{0};

        bool operator==(const Look&) const = default;
    };
    struct Vertex {
        uint32_t point = 0;
        uint32_t earlier = 0; ///< At the same point; `none` for the first.
        Look look;
    };
    using UvSets = std::array<const LayerElement*, 2>;
    static constexpr uint32_t none = ~0U;

    UvSets uvSetsFor(const Surface& surface);
    Look lookOf(Corner corner, const UvSets& uvSets) const;
    uint32_t vertexAt(Corner corner, const UvSets& uvSets);
    void fillLists(MeshData& mesh, const UvSets& uvSets) const;
    void addMorphs(MeshData& mesh) const;

    glm::dmat3 m_nodeFromGeometry;
    glm::dmat3 m_turnOfNormals;
    bool m_isMirrored;
    Polygons m_polygons;
    LayerElement m_normals;
    std::vector<glm::vec3> m_smoothedNormals;
    LayerElement m_colours;
    std::vector<const Record*> m_uvRecords;
    std::map<const Record*, LayerElement> m_uvSets; ///< Those that have been needed.
    Skinning m_skinning;
    std::vector<std::vector<PointOffset>> m_shapes;

    std::vector<Vertex> m_vertices;   ///< Of the mesh being made.
    std::vector<uint32_t> m_latestAt; ///< Its last vertex at each point.
};

} // namespace oriel::fbx
