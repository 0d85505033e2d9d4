#include "core/import/formats/gltf_file.h"
#include "core/import/formats/readers.h"
#include "core/import/limits.h"

#include <glm/gtc/type_ptr.hpp>

namespace oriel {
namespace {

using namespace gltf;

Pose poseOf(const tinygltf::Node& node) {
    Pose pose;
    if (node.translation.size() == 3)
        pose.translation = glm::make_vec3(node.translation.data());
    if (node.rotation.size() == 4)
        pose.rotation = glm::dquat(node.rotation[3], node.rotation[0], node.rotation[1], node.rotation[2]);
    if (node.scale.size() == 3)
        pose.scale = glm::make_vec3(node.scale.data());
    return pose;
}

class GltfReader {
public:
    GltfReader(const File& file, SceneBuilder& builder)
        : m_file(file), m_model(file.model), m_builder(builder), m_scene(builder.scene), m_nodes(m_model.nodes.size()) {
    }

    void read() {
        addMaterials(m_file, m_builder);
        addMeshes();
        for (const int root : roots())
            addBranch(root, 0, 1);
        if (m_model.nodes.empty())
            for (const std::vector<uint32_t>& meshes : m_meshes)
                m_scene.nodes[m_builder.addNode("")].meshes = meshes;
        for (const auto& [index, camera] : m_cameras)
            m_scene.cameras.push_back(camera);
        for (const tinygltf::Skin& skin : m_model.skins)
            addSkin(skin);
        for (const tinygltf::Animation& animation : m_model.animations)
            addAnimation(animation);
    }

private:
    void addMeshes() {
        for (const tinygltf::Mesh& mesh : m_model.meshes) {
            m_builder.progress(double(m_meshes.size()) / double(m_model.meshes.size()));
            m_meshes.emplace_back();
            for (const tinygltf::Primitive& primitive : mesh.primitives)
                m_meshes.back().push_back(m_builder.addMesh(readPrimitive(m_file, primitive)));
        }
    }

    std::vector<int> roots() const {
        if (!m_model.scenes.empty())
            return entry(m_model.scenes, std::max(m_model.defaultScene, 0), "scene").nodes;
        std::set<int> parentless;
        for (int node = 0; node < int(m_model.nodes.size()); ++node)
            parentless.insert(node);
        for (const tinygltf::Node& node : m_model.nodes)
            for (const int child : node.children)
                parentless.erase(child);
        return {parentless.begin(), parentless.end()};
    }

    void addBranch(int index, uint32_t parent, size_t depth) {
        limits::check(depth, limits::nesting, "or more levels of nodes");
        const tinygltf::Node& source = entry(m_model.nodes, index, "node");
        if (m_nodes[size_t(index)] != 0)
            throw Error("node " + std::to_string(index) + " has two parents, or lies within itself");
        const Pose pose = poseOf(source);
        const uint32_t node = m_builder.addNode(
            source.name, parent, source.matrix.size() == 16 ? glm::make_mat4(source.matrix.data()) : pose.matrix());
        m_nodes[size_t(index)] = node;
        m_scene.nodes[node].rest = pose;
        if (source.mesh >= 0)
            placeMesh(source, node);
        if (source.camera >= 0)
            addCamera(source, node);
        if (const auto& light = extensionValue(source.extensions, "KHR_lights_punctual", "light"); light.IsNumber())
            addLight(entry(m_model.lights, light.GetNumberAsInt(), "light"), node);
        for (const int child : source.children)
            addBranch(child, node, depth + 1);
    }

    void placeMesh(const tinygltf::Node& source, uint32_t index) {
        const tinygltf::Mesh& mesh = entry(m_model.meshes, source.mesh, "mesh");
        const std::vector<uint32_t>& meshes = m_meshes[size_t(source.mesh)];
        Node& node = m_scene.nodes[index];
        if (node.name.empty())
            node.name = mesh.name;
        const tinygltf::Value& instances = extensionValue(source.extensions, "EXT_mesh_gpu_instancing", "attributes");
        if (!instances.IsObject()) {
            const std::vector<double>& weights = source.weights.empty() ? mesh.weights : source.weights;
            node.morphWeights.assign(weights.begin(), weights.end());
            node.meshes = meshes;
            node.skin = source.skin;
            return;
        }
        const auto accessor = [&](const char* name) {
            return instances.Has(name) ? instances.Get(name).GetNumberAsInt() : -1;
        };
        auto moves = m_file.list<float, glm::vec3>(accessor("TRANSLATION"));
        auto turns = m_file.list<float, glm::vec4>(accessor("ROTATION"));
        auto scales = m_file.list<float, glm::vec3>(accessor("SCALE"));
        const size_t count = std::max({moves.size(), turns.size(), scales.size()});
        limits::check(count, limits::nodes, "instances of a mesh");
        moves.resize(count, glm::vec3(0));
        turns.resize(count, glm::vec4(0, 0, 0, 1));
        scales.resize(count, glm::vec3(1));
        for (size_t copy = 0; copy < count; ++copy) {
            const Pose pose{moves[copy], glm::dquat(turns[copy].w, glm::dvec3(turns[copy])), scales[copy]};
            m_scene.nodes[m_builder.addNode("", index, pose.matrix())].meshes = meshes;
        }
    }

    void addCamera(const tinygltf::Node& source, uint32_t node) {
        const tinygltf::Camera& camera = entry(m_model.cameras, source.camera, "camera");
        StoredCamera stored{camera.name.empty() ? source.name : camera.name, node};
        if (camera.type == "orthographic") {
            stored.halfHeight = std::abs(camera.orthographic.ymag);
            stored.aspect = std::abs(camera.orthographic.xmag / camera.orthographic.ymag);
        } else {
            stored.verticalAngle = glm::degrees(camera.perspective.yfov);
            stored.aspect = camera.perspective.aspectRatio;
        }
        if (stored.halfHeight > 0 || (stored.verticalAngle > 0 && stored.verticalAngle < 180))
            m_cameras.emplace(source.camera, stored);
        else
            m_builder.warn("camera " + std::to_string(source.camera) + " has an impossible lens, and was left out");
    }

    void addLight(const tinygltf::Light& source, uint32_t node) {
        Light light;
        light.kind = source.type == "directional" ? LightKind::Directional
                                                  : (source.type == "spot" ? LightKind::Spot : LightKind::Point);
        light.node = node;
        light.intensity =
            (source.color.size() == 3 ? glm::make_vec3(source.color.data()) : glm::dvec3(1)) * source.intensity;
        light.range = float(source.range);
        light.innerAngle = float(source.spot.innerConeAngle);
        light.outerAngle = float(source.spot.outerConeAngle);
        m_scene.lights.push_back(light);
    }

    void addSkin(const tinygltf::Skin& source) {
        const auto matrices = m_file.list<float>(source.inverseBindMatrices, glm::mat4(1));
        Skin& skin = m_scene.skins.emplace_back();
        for (const int joint : source.joints)
            skin.push_back({entry(m_nodes, joint, "node"),
                            skin.size() < matrices.size() ? glm::dmat4(matrices[skin.size()]) : glm::dmat4(1)});
    }

    void addAnimation(const tinygltf::Animation& source) {
        const Texts paths = {"translation", "rotation", "scale", "weights"};
        Animation animation{source.name.empty() ? "Animation " + std::to_string(m_scene.animations.size())
                                                : source.name};
        for (const tinygltf::AnimationChannel& channel : source.channels) {
            const auto path = std::ranges::find(paths, channel.target_path);
            if (path == paths.end() || channel.target_node < 0 || entry(m_nodes, channel.target_node, "node") == 0)
                continue;
            const tinygltf::AnimationSampler& sampler = entry(source.samplers, channel.sampler, "sampler");
            const auto property = Animated(path - paths.begin());
            const size_t width = property == Animated::MorphWeights ? 1 : (property == Animated::Rotation ? 4 : 3);
            std::vector<float> times = m_file.list<float>(sampler.input);
            std::vector<float> values(m_file.countOf(sampler.output) * width);
            if (times.empty() || values.empty())
                continue;
            m_file.read(sampler.output, width, values.data());
            animation.duration = std::max(animation.duration, double(times.back()));
            const auto interpolation =
                sampler.interpolation == "STEP"
                    ? Interpolation::Step
                    : (sampler.interpolation == "CUBICSPLINE" ? Interpolation::Cubic : Interpolation::Linear);
            animation.channels.push_back(
                {m_nodes[size_t(channel.target_node)], property, interpolation, std::move(times), std::move(values)});
        }
        m_scene.animations.push_back(std::move(animation));
    }

    const File& m_file;
    const tinygltf::Model& m_model;
    SceneBuilder& m_builder;
    Scene& m_scene;
    std::vector<uint32_t> m_nodes; ///< Ours for each of the file's; 0 for those outside the scene.
    std::vector<std::vector<uint32_t>> m_meshes;
    std::multimap<int, StoredCamera> m_cameras; ///< In the file's order, which indices on the command line follow.
};

} // namespace

void readGltf(Bytes bytes, SceneBuilder& builder) {
    builder.scene.statesUnits = true;
    GltfReader(unpack(std::exchange(bytes, {}), builder), builder).read();
}

} // namespace oriel
