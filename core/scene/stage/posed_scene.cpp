#include "core/scene/stage/posed_scene.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace oriel {
namespace {

struct Vertices {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
};

void morph(Vertices& vertices, const Mesh& mesh, const std::vector<float>& weights) {
    const auto add = [](std::vector<glm::vec3>& values, const Array<glm::vec3>& offsets, float weight) {
        for (size_t index = 0; weight != 0 && index < std::min(values.size(), offsets.size()); ++index)
            values[index] += weight * offsets[index];
    };
    for (size_t target = 0; target < std::min(weights.size(), mesh.morphTargets.size()); ++target) {
        add(vertices.positions, mesh.morphTargets[target].positions, weights[target]);
        add(vertices.normals, mesh.morphTargets[target].normals, weights[target]);
    }
}

/// As by the inverse transpose, but also where a joint squashes the mesh flat; of unit length, so that the normals of a
/// triangle count alike however their joints are scaled.
glm::vec3 carriedNormal(const glm::dmat3& matrix, glm::dvec3 normal) {
    const glm::dmat3 cofactors(glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                               glm::cross(matrix[0], matrix[1]));
    const glm::dvec3 carried = cofactors * normal;
    const double length = glm::length(carried);
    return length > 0 ? carried / std::copysign(length, glm::dot(matrix[0], cofactors[0])) : normal;
}

void bend(Vertices& vertices, const Mesh& mesh, const std::vector<glm::mat4>& joints) {
    std::vector<JointSet> sets = {{mesh.joints, mesh.weights}};
    sets.insert(sets.end(), mesh.moreJoints.begin(), mesh.moreJoints.end());
    for (size_t index = 0; index < vertices.positions.size(); ++index) {
        glm::mat4 blend(0);
        for (const JointSet& set : sets)
            for (int slot = 0; slot < 4; ++slot)
                if (set.joints[index][slot] < joints.size())
                    blend += joints[set.joints[index][slot]] * set.weights[index][slot];
        if (!(blend[3][3] > 0))
            continue;
        blend /= blend[3][3];
        vertices.positions[index] = blend * glm::vec4(vertices.positions[index], 1);
        if (!vertices.normals.empty())
            vertices.normals[index] = carriedNormal(glm::mat3(blend), vertices.normals[index]);
        if (!vertices.tangents.empty())
            vertices.tangents[index] = {glm::mat3(blend) * glm::vec3(vertices.tangents[index]),
                                        vertices.tangents[index].w};
    }
}

} // namespace

PosedScene::PosedScene(const Scene& scene, const Animation* clip, double time) : m_scene(scene) {
    std::map<uint32_t, Pose> poses;
    for (const Channel& channel : clip ? std::span(clip->channels) : std::span<const Channel>()) {
        if (channel.property == Animated::Visibility)
            continue;
        const std::vector<double> value = channel.valueAt(time);
        if (channel.property == Animated::MorphWeights) {
            m_morphWeights[channel.node].assign(value.begin(), value.end());
            continue;
        }
        Pose& pose = poses.try_emplace(channel.node, scene.nodes[channel.node].rest).first->second;
        if (channel.property == Animated::Rotation)
            pose.rotation = glm::dquat(value[3], value[0], value[1], value[2]);
        else
            (channel.property == Animated::Scale ? pose.scale : pose.translation) = {value[0], value[1], value[2]};
    }
    m_worldFromNode.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        const auto pose = poses.find(uint32_t(m_worldFromNode.size()));
        const glm::dmat4 own = pose == poses.end() ? node.parentFromNode : pose->second.matrix();
        m_worldFromNode.push_back(node.parent < 0 ? own : m_worldFromNode[size_t(node.parent)] * own);
    }
}

std::vector<Box> PosedScene::branchBounds() const {
    std::vector<Box> bounds(m_scene.nodes.size());
    for (size_t index = bounds.size(); index-- > 0;) {
        const Node& node = m_scene.nodes[index];
        for (const uint32_t mesh : node.meshes)
            bounds[index].add(transformed(glm::translate(m_worldFromNode[index], m_scene.meshes[mesh]->origin),
                                          m_scene.meshes[mesh]->bounds()));
        if (node.parent >= 0)
            bounds[size_t(node.parent)].add(bounds[index]);
        if (bounds[index].empty())
            bounds[index].add(glm::dvec3(m_worldFromNode[index][3]));
    }
    return bounds;
}

std::shared_ptr<const Mesh> PosedScene::meshAt(uint32_t node, uint32_t mesh) const {
    const Mesh& rest = *m_scene.meshes[mesh];
    const Node& owner = m_scene.nodes[node];
    const auto animated = m_morphWeights.find(node);
    const std::vector<float>& weights = animated == m_morphWeights.end() ? owner.morphWeights : animated->second;
    const bool morphs =
        !rest.morphTargets.empty() && std::ranges::any_of(weights, [](float weight) { return weight != 0; });
    const bool bends = owner.skin >= 0 && !rest.joints.empty() && glm::determinant(m_worldFromNode[node]) != 0;
    if (!morphs && !bends)
        return m_scene.meshes[mesh];

    Vertices vertices{rest.positions.toVector(), rest.normals.toVector(), rest.tangents.toVector()};
    morph(vertices, rest, weights);
    if (bends) {
        const glm::dmat4 nodeFromArrays = glm::translate(glm::dmat4(1), rest.origin);
        const glm::dmat4 arraysFromWorld = glm::inverse(m_worldFromNode[node] * nodeFromArrays);
        std::vector<glm::mat4> joints;
        for (const Joint& joint : m_scene.skins[size_t(owner.skin)])
            joints.emplace_back(arraysFromWorld * m_worldFromNode[joint.node] * joint.jointFromMesh * nodeFromArrays);
        bend(vertices, rest, joints);
    }
    auto posed = std::make_shared<Mesh>(rest);
    posed->positions = std::move(vertices.positions);
    posed->normals = std::move(vertices.normals);
    posed->tangents = std::move(vertices.tangents);
    posed->buildRuns();
    return posed;
}

} // namespace oriel
