#pragma once

#include "core/scene/model/mesh.h"

namespace oriel {

/// A Mesh while it is being read; the members mean the same.
struct MeshData {
    struct Morph {
        std::vector<glm::vec3> positions;
        std::vector<glm::vec3> normals;
    };
    struct Joints {
        std::vector<glm::u16vec4> joints;
        std::vector<glm::vec4> weights;
    };
    struct Scalars {
        std::string name;
        std::vector<float> values;
    };
    /// For points only.
    struct SplatLists {
        std::vector<glm::vec3> scales;
        std::vector<glm::vec4> rotations;
        std::vector<glm::vec4> colours;
        int degree = 0;
        std::vector<uint16_t> harmonics;
    };

    Primitive primitive = Primitive::Triangles;
    uint32_t material = 0;
    glm::dvec3 origin{0};
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    std::array<std::vector<glm::vec2>, 2> uvs;
    std::vector<glm::u8vec4> colours;
    std::vector<glm::u16vec4> joints;
    std::vector<glm::vec4> weights;
    std::vector<Morph> morphs;
    std::vector<uint32_t> indices;
    std::vector<uint32_t> variantMaterials;
    std::vector<Joints> moreJoints;
    std::vector<Scalars> scalars = {};
    SplatLists splats = {};

    /// Visits each list that is in use and has one entry for each vertex, which leaves out the splats' harmonics.
    template <class Visit>
    void forEachList(Visit visit) {
        const auto visitUsed = [&](auto&... lists) { ((lists.empty() ? void() : void(visit(lists))), ...); };
        visitUsed(positions, normals, tangents, uvs[0], uvs[1], colours, joints, weights);
        for (Morph& morph : morphs)
            visitUsed(morph.positions, morph.normals);
        for (Joints& set : moreJoints)
            visitUsed(set.joints, set.weights);
        for (Scalars& field : scalars)
            visitUsed(field.values);
        visitUsed(splats.scales, splats.rotations, splats.colours);
    }
};

struct FinishedMesh {
    std::shared_ptr<const Mesh> mesh; ///< Null when nothing is left.
    size_t droppedPrimitives = 0;     ///< For coordinates that are not finite.
};

/// Checks indices, supplies missing normals, and orders primitives so that neighbours stay together. Throws Error.
FinishedMesh finishMesh(MeshData data);

/// From triangles of nine floats that lie `stride` bytes apart. Equal positions merge, and collapsed triangles go.
MeshData welded(const char* first, size_t stride, size_t triangles);
/// Smooth across gentle edges and split at creases.
void generateNormals(MeshData& mesh);

/// What to subtract from positions near this one, for floats to keep their detail.
glm::dvec3 originNear(glm::dvec3 position);

/// Appends triangles that cover a polygon, which may be concave, as indices into `corners`.
void triangulate(std::span<const glm::vec3> corners, std::vector<uint32_t>& triangles);

} // namespace oriel
