#include "core/import/formats/gltf_file.h"
#include "core/import/formats/readers.h"
#include "core/import/limits.h"

#include <glm/gtc/constants.hpp>

#include <map>
#include <utility>

namespace oriel {
namespace gltf {
namespace {

Pose poseOf(const Json& node) {
    const glm::dvec4 turn = vectorOr(member(node, "rotation"), glm::dvec4(0, 0, 0, 1));
    return {vectorOr(member(node, "translation"), glm::dvec3(0)), glm::dquat(turn.w, glm::dvec3(turn)),
            vectorOr(member(node, "scale"), glm::dvec3(1))};
}

glm::dmat4 matrixOf(const Json& node) {
    const Json& numbers = member(node, "matrix");
    if (numbers.size() != 16)
        return poseOf(node).matrix();
    glm::dmat4 matrix(1);
    for (int index = 0; index < 16; ++index)
        matrix[index / 4][index % 4] = numbers[size_t(index)].get<double>();
    return matrix;
}

/// What lies within objects is named by its path, as in "fire.rating".
void addProperties(const Json& value, const std::string& name, std::vector<Property>& properties) {
    if (value.is_object())
        for (const auto& item : value.items())
            addProperties(item.value(), name.empty() ? item.key() : name + "." + item.key(), properties);
    else if (!value.is_null())
        properties.push_back({name.empty() ? "extras" : name, value.is_string() ? textOf(value) : value.dump()});
}

class SceneReader {
public:
    SceneReader(const File& file, SceneBuilder& builder)
        : m_file(file), m_builder(builder), m_scene(builder.scene), m_omissions(omittedExtensions(file.document)),
          m_nodes(all("nodes").size()) {}

    void read() {
        addMaterials(m_file, m_builder, m_omissions);
        m_scene.variants = variantNames(m_file);
        addMeshes();
        for (const int root : roots())
            addBranch(root, 0, 1);
        if (m_nodes.empty())
            for (const std::vector<uint32_t>& meshes : m_meshes)
                m_scene.nodes[m_builder.addNode("")].meshes = meshes;
        for (const auto& [index, camera] : m_cameras)
            m_scene.cameras.push_back(camera);
        for (const Json& skin : all("skins"))
            addSkin(skin);
        for (const Json& source : all("animations")) {
            Animation animation = readAnimation(m_file, source, m_nodes, m_omissions);
            if (animation.name.empty())
                animation.name = "Animation " + std::to_string(m_scene.animations.size());
            m_scene.animations.push_back(std::move(animation));
        }
        if (!m_omissions.empty())
            m_builder.warn("the picture leaves out " + joined(Texts(m_omissions.begin(), m_omissions.end()), "; "));
    }

private:
    const Json& all(const char* list) const { return member(m_file.document, list); }

    void addMeshes() {
        for (const Json& mesh : all("meshes")) {
            m_builder.progress(double(m_meshes.size()) / double(all("meshes").size()));
            m_meshes.emplace_back();
            for (const Json& primitive : member(mesh, "primitives"))
                m_meshes.back().push_back(m_builder.addMesh(readPrimitive(m_file, primitive, m_omissions)));
        }
    }

    std::vector<int> roots() const {
        if (!all("scenes").empty()) {
            const Json& listed = member(entry(all("scenes"), std::max(indexOf(all("scene")), 0), "scene"), "nodes");
            std::vector<int> nodes;
            std::transform(listed.begin(), listed.end(), std::back_inserter(nodes), indexOf);
            return nodes;
        }
        std::set<int> parentless;
        for (int node = 0; node < int(m_nodes.size()); ++node)
            parentless.insert(node);
        for (const Json& node : all("nodes"))
            for (const Json& child : member(node, "children"))
                parentless.erase(indexOf(child));
        return {parentless.begin(), parentless.end()};
    }

    void addBranch(int index, uint32_t parent, size_t depth) {
        limits::check(depth, limits::nesting, "or more levels of nodes");
        const Json& source = entry(all("nodes"), index, "node");
        if (m_nodes[size_t(index)] != 0)
            throw Error("node " + std::to_string(index) + " has two parents, or lies within itself");
        const uint32_t node = m_builder.addNode(textOf(member(source, "name")), parent, matrixOf(source));
        m_nodes[size_t(index)] = node;
        m_scene.nodes[node].rest = poseOf(source);
        m_scene.nodes[node].startsHidden = member(source, "extensions", "KHR_node_visibility", "visible") == false;
        addProperties(member(source, "extras"), "", m_scene.nodes[node].properties);
        if (const int mesh = indexOf(member(source, "mesh")); mesh >= 0)
            placeMesh(mesh, source, node);
        if (const int camera = indexOf(member(source, "camera")); camera >= 0)
            addCamera(camera, source, node);
        if (const int light = indexOf(member(source, "extensions", "KHR_lights_punctual", "light")); light >= 0)
            addLight(entry(member(all("extensions"), "KHR_lights_punctual", "lights"), light, "light"), node);
        for (const Json& child : member(source, "children"))
            addBranch(indexOf(child), node, depth + 1);
    }

    void placeMesh(int index, const Json& source, uint32_t node) {
        const Json& mesh = entry(all("meshes"), index, "mesh");
        if (m_scene.nodes[node].name.empty())
            m_scene.nodes[node].name = textOf(member(mesh, "name"));
        const auto giveMesh = [&](uint32_t holder) {
            m_scene.nodes[holder].meshes = m_meshes[size_t(index)];
            for (const Json& weight : member(member(source, "weights").empty() ? mesh : source, "weights"))
                m_scene.nodes[holder].morphWeights.push_back(float(numberOr(weight, 0)));
        };
        const Json& instances = member(source, "extensions", "EXT_mesh_gpu_instancing", "attributes");
        auto moves = m_file.list<float, glm::vec3>(member(instances, "TRANSLATION"));
        auto turns = m_file.list<float, glm::vec4>(member(instances, "ROTATION"));
        auto scales = m_file.list<float, glm::vec3>(member(instances, "SCALE"));
        const size_t count = std::max({moves.size(), turns.size(), scales.size()});
        if (count == 0) {
            giveMesh(node);
            m_scene.nodes[node].skin = indexOf(member(source, "skin"));
            return;
        }
        if (instances.contains("_COLOR_0"))
            m_omissions.insert("the colours of instances");
        limits::check(count, limits::nodes, "instances of a mesh");
        moves.resize(count, glm::vec3(0));
        turns.resize(count, glm::vec4(0, 0, 0, 1));
        scales.resize(count, glm::vec3(1));
        for (size_t copy = 0; copy < count; ++copy) {
            const Pose pose{moves[copy], glm::dquat(turns[copy].w, glm::dvec3(turns[copy])), scales[copy]};
            giveMesh(m_builder.addNode("", node, pose.matrix()));
        }
    }

    void addCamera(int index, const Json& source, uint32_t node) {
        const Json& camera = entry(all("cameras"), index, "camera");
        const std::string name = textOf(member(camera, "name"));
        StoredCamera stored{name.empty() ? textOf(member(source, "name")) : name, node};
        if (member(camera, "type") == "orthographic") {
            stored.halfHeight = std::abs(numberOr(member(camera, "orthographic", "ymag"), 0));
            stored.aspect = std::abs(numberOr(member(camera, "orthographic", "xmag"), 0)) / stored.halfHeight;
        } else {
            stored.verticalAngle = glm::degrees(numberOr(member(camera, "perspective", "yfov"), 0));
            stored.aspect = numberOr(member(camera, "perspective", "aspectRatio"), 0);
        }
        if (stored.halfHeight > 0 || (stored.verticalAngle > 0 && stored.verticalAngle < 180))
            m_cameras.emplace(index, stored);
        else
            m_builder.warn("camera " + std::to_string(index) + " has an impossible lens, and was left out");
    }

    void addLight(const Json& source, uint32_t node) {
        const Json& type = member(source, "type");
        Light light;
        light.kind =
            type == "directional" ? LightKind::Directional : (type == "spot" ? LightKind::Spot : LightKind::Point);
        light.node = node;
        light.intensity = vectorOr(member(source, "color"), glm::dvec3(1)) * numberOr(member(source, "intensity"), 1);
        light.range = float(numberOr(member(source, "range"), 0));
        light.innerAngle = float(numberOr(member(source, "spot", "innerConeAngle"), 0));
        light.outerAngle = float(numberOr(member(source, "spot", "outerConeAngle"), glm::quarter_pi<double>()));
        m_scene.lights.push_back(light);
    }

    void addSkin(const Json& source) {
        const auto matrices = m_file.list<float>(member(source, "inverseBindMatrices"), glm::mat4(1));
        Skin& skin = m_scene.skins.emplace_back();
        for (const Json& joint : member(source, "joints"))
            skin.push_back({entry(m_nodes, indexOf(joint), "node"),
                            skin.size() < matrices.size() ? glm::dmat4(matrices[skin.size()]) : glm::dmat4(1)});
    }

    const File& m_file;
    SceneBuilder& m_builder;
    Scene& m_scene;
    Omissions m_omissions;
    std::vector<uint32_t> m_nodes; ///< Ours for each of the file's; 0 for those outside the scene.
    std::vector<std::vector<uint32_t>> m_meshes;
    std::multimap<int, StoredCamera> m_cameras; ///< In the file's order, which indices on the command line follow.
};

} // namespace
} // namespace gltf

void readGltf(Bytes bytes, SceneBuilder& builder) {
    builder.scene.statesUnits = true;
    try {
        gltf::SceneReader(gltf::unpack(std::exchange(bytes, {}), builder), builder).read();
    } catch (const Json::exception& error) {
        throw Error("it is not valid glTF: " + causeOf(error));
    }
}

} // namespace oriel
