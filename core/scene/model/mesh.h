#pragma once

#include "core/scene/model/array.h"
#include "core/scene/model/box.h"

#include <glm/gtc/type_precision.hpp>

#include <array>
#include <cstdint>
#include <string>

namespace oriel {

/// The value is the number of corners.
enum class Primitive : uint32_t { Points = 1, Lines = 2, Triangles = 3 };

/// Offsets from the mesh's own vertices.
struct MorphTarget {
    Array<glm::vec3> positions;
    Array<glm::vec3> normals; ///< May be empty.
};

/// A number for each vertex, by which a mesh can be coloured.
struct ScalarField {
    static constexpr std::string_view intensity = "intensity";
    static constexpr std::string_view classification = "class"; ///< By the codes of ASPRS.

    std::string name;
    Array<float> values;
};

/// Four more joints for each vertex, with their weights.
struct JointSet {
    Array<glm::u16vec4> joints;
    Array<glm::vec4> weights;
};

/// What makes points Gaussian splats. Each array is empty, or has an entry for each point.
struct Splats {
    Array<glm::vec3> scales;    ///< Standard deviations along a splat's own axes.
    Array<glm::vec4> rotations; ///< Unit quaternions, as x, y, z, w.
    Array<glm::vec4> colours;   ///< In display values, which may leave 0 to 1; and opacity.
    int degree = 0;             ///< Of the spherical harmonics.
    /// Half floats: for each point, red, green and blue of each coefficient after the first.
    Array<uint16_t> harmonics;

    bool empty() const { return scales.empty(); }
};

/// Primitives of one kind with one material. A vertex array is either empty or as long as `positions`.
struct Mesh {
    /// Primitives in a run, and runs under a run of the next level.
    static constexpr size_t runLength = 64;
    static constexpr size_t runFanOut = 8;

    Primitive primitive = Primitive::Triangles;
    uint32_t material = 0;
    glm::dvec3 origin{0}; ///< Positions are relative to it, so that survey coordinates keep their detail.
    Array<glm::vec3> positions;
    Array<glm::vec3> normals;
    Array<glm::vec4> tangents;           ///< w is the sign of the bitangent.
    std::array<Array<glm::vec2>, 2> uvs; ///< (0, 0) is an image's top-left corner.
    Array<glm::u8vec4> colours;          ///< sRGB, with linear alpha.
    Array<glm::u16vec4> joints;          ///< Into the joints of the node's skin.
    Array<glm::vec4> weights;
    std::vector<MorphTarget> morphTargets;
    Array<uint32_t> indices; ///< Empty for points.

    /// A tree of boxes around runs of consecutive primitives, finest level first; the last level is one box.
    std::vector<Array<LocalBox>> runs;
    /// In place of `material`, one for each of the scene's variants; empty if none of them changes it.
    std::vector<uint32_t> variantMaterials;
    std::vector<ScalarField> scalars = {};
    std::vector<JointSet> moreJoints = {}; ///< Where vertices follow more than the four of `joints`.
    Splats splats = {};

    size_t corners() const { return size_t(primitive); }
    size_t primitiveCount() const {
        return primitive == Primitive::Points ? positions.size() : indices.size() / corners();
    }
    /// The vertex at a corner of a primitive.
    uint32_t vertex(size_t index, size_t corner) const {
        return primitive == Primitive::Points ? uint32_t(index) : indices[index * corners() + corner];
    }
    /// How many primitives a run of this level holds.
    static size_t runSpan(size_t level) { return runLength << (3 * level); }
    const LocalBox& bounds() const { return runs.back()[0]; }

    /// Call once the vertices and indices are final. The mesh must not be empty.
    void buildRuns();
};

/// 0 if there are none.
uint32_t highestIndex(std::span<const uint32_t> indices);

/// A vertex colour from linear light.
glm::u8vec4 packedColour(glm::vec4 linear);

} // namespace oriel
