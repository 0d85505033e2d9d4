#include "core/base/text.h"
#include "core/import/formats/assimp_parts.h"
#include "core/import/formats/readers.h"
#include "core/import/limits.h"

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/version.h>
#include <pugixml.hpp>

#include <algorithm>

namespace oriel {
namespace {

using namespace assimp;

class ProgressRelay final : public Assimp::ProgressHandler {
public:
    explicit ProgressRelay(const SceneBuilder& builder) : m_builder(builder) {}

    bool Update(float share) override {
        m_builder.progress(std::clamp(double(share), 0.0, 1.0));
        return true;
    }

private:
    const SceneBuilder& m_builder;
};

/// Of something that looks down its own −z.
glm::dmat4 aimedAlong(glm::dvec3 forward, glm::dvec3 up) {
    if (!(glm::length(forward) > 0))
        return glm::dmat4(1);
    if (!(glm::length(glm::cross(forward, up)) > 0))
        up = {forward.y, forward.z, -forward.x};
    return glm::inverse(glm::lookAt(glm::dvec3(0), forward, up));
}

class AssimpReader {
public:
    AssimpReader(const aiScene& source, const Bytes& bytes, SceneBuilder& builder)
        : m_source(source), m_builder(builder), m_scene(builder.scene),
          m_format(lowerCase(builder.file.extension().string())) {
        if (m_format == ".dae" && source.HasCameras())
            m_collada.load_buffer(bytes.view.data(), bytes.view.size());
    }

    void read() {
        addMaterials(m_source, m_builder);
        addBranch(*m_source.mRootNode, 0, 0);
        restoreAxesAndUnits();
        Skin skin;
        for (const aiMesh* mesh : std::span(m_source.mMeshes, m_source.mNumMeshes))
            m_builder.addMesh(convertMesh(*mesh, m_nodes, skin));
        if (!skin.empty()) {
            m_scene.skins = {skin};
            for (Node& node : m_scene.nodes)
                node.skin = 0;
        }
        for (const aiAnimation* animation : std::span(m_source.mAnimations, m_source.mNumAnimations)) {
            m_scene.animations.push_back(convertAnimation(*animation, m_nodes));
            if (m_scene.animations.back().name.empty())
                m_scene.animations.back().name = "Animation " + std::to_string(m_scene.animations.size() - 1);
        }
        for (const aiCamera* camera : std::span(m_source.mCameras, m_source.mNumCameras))
            addCamera(*camera);
        for (const aiLight* light : std::span(m_source.mLights, m_source.mNumLights))
            addLight(*light);
    }

private:
    void addBranch(const aiNode& source, uint32_t index, size_t depth) {
        limits::check(depth, limits::nesting, "or more levels of nodes");
        aiVector3D scale;
        aiQuaternion turn;
        aiVector3D move;
        source.mTransformation.Decompose(scale, turn, move);
        Node& node = m_scene.nodes[index];
        node.parentFromNode = matrixOf(source.mTransformation);
        node.rest = {vectorOf(move), glm::dquat(turn.w, turn.x, turn.y, turn.z), vectorOf(scale)};
        node.meshes.assign(source.mMeshes, source.mMeshes + source.mNumMeshes);
        m_nodes.emplace(source.mName.C_Str(), index);
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
            addBranch(*child, m_builder.addNode(child->mName.C_Str(), index), depth + 1);
    }

    template <class T>
    T metadata(const char* key, T usual) const {
        if (m_source.mMetaData)
            m_source.mMetaData->Get(key, usual);
        return usual;
    }

    /// Assimp turns and scales some formats at the root; Oriel keeps a file's own coordinates.
    void restoreAxesAndUnits() {
        Node& root = m_scene.nodes[0];
        const bool turnedFromZ = root.parentFromNode[2].y > 0.99 * glm::length(glm::dvec3(root.parentFromNode[2]));
        const double scale = glm::length(glm::dvec3(root.parentFromNode[0]));
        const bool isCollada = m_format == ".dae" || m_format == ".zae";
        if (m_format == ".fbx") {
            m_scene.upAxis = metadata("UpAxis", int32_t(1)) == 2 ? UpAxis::Z : UpAxis::Y;
            m_scene.metresPerUnit =
                parseNumber(
                    formatNumber(metadata("UnitScaleFactor", double(metadata("UnitScaleFactor", 1.0F))) / 100, 6))
                    .value_or(0.01);
            m_scene.statesUnits = true;
            root.parentFromNode = glm::dmat4(1);
        } else if (isCollada || (turnedFromZ && (m_format == ".3ds" || m_format == ".ifc" || m_format == ".dxf" ||
                                                 m_format == ".ase"))) {
            m_scene.upAxis = turnedFromZ ? UpAxis::Z : UpAxis::Y;
            m_scene.statesUnits = isCollada || m_format == ".ifc";
            m_scene.metresPerUnit = m_scene.statesUnits ? parseNumber(formatNumber(scale, 6)).value_or(1) : 1;
            root.parentFromNode = glm::dmat4(glm::dmat3(turnedFromZ ? glm::dmat4(1) : root.parentFromNode / scale));
        } else if (m_format == ".blend") {
            m_scene.upAxis = UpAxis::Z;
        }
        if (!(m_scene.metresPerUnit > 0 && m_scene.metresPerUnit < 1e18)) {
            m_scene.metresPerUnit = 1;
            m_scene.statesUnits = false;
        }
    }

    /// Assimp misreads most Collada lenses, so their numbers come from the file itself.
    void readColladaLens(StoredCamera& camera) const {
        const pugi::xml_node instance = m_collada.find_node([&](pugi::xml_node element) {
            const auto isNamed = [&](const char* key) {
                return camera.name == element.parent().attribute(key).value();
            };
            return std::string_view(element.name()) == "instance_camera" && (isNamed("id") || isNamed("name"));
        });
        const std::string id = replaced(instance.attribute("url").value(), "#", "");
        const pugi::xml_node lens = m_collada.document_element()
                                        .child("library_cameras")
                                        .find_child_by_attribute("id", id.c_str())
                                        .first_element_by_path("optics/technique_common")
                                        .first_child();
        if (!lens)
            return;
        const auto number = [&](const char* name) {
            return parseNumber(replaced(lens.child_value(name), ",", ".")).value_or(0);
        };
        const bool isParallel = std::string_view(lens.name()) == "orthographic";
        const glm::dvec2 half = isParallel ? glm::dvec2(number("xmag"), number("ymag"))
                                           : glm::tan(glm::radians(glm::dvec2(number("xfov"), number("yfov"))) / 2.0);
        camera.aspect = half.x > 0 && half.y > 0 ? half.x / half.y : number("aspect_ratio");
        const double halfHeight = half.y > 0 ? half.y : half.x / (camera.aspect > 0 ? camera.aspect : 1);
        camera.halfHeight = isParallel ? halfHeight : 0;
        camera.verticalAngle = isParallel ? 0 : 2 * glm::degrees(std::atan(halfHeight));
    }

    void addCamera(const aiCamera& source) {
        const auto node = m_nodes.find(source.mName.C_Str());
        if (node == m_nodes.end())
            return;
        const bool isHalfAngle =
            m_format == ".fbx" && std::pair(aiGetVersionMajor(), aiGetVersionMinor()) >= std::pair(5U, 3U);
        const double halfWidth = std::tan(double(source.mHorizontalFOV) / (isHalfAngle ? 1 : 2));
        const double aspect = source.mAspect > 0 ? source.mAspect : 4.0 / 3;
        StoredCamera camera{node->first,
                            node->second,
                            aimedAlong(vectorOf(source.mLookAt), vectorOf(source.mUp)),
                            2 * glm::degrees(std::atan(halfWidth / aspect)),
                            0,
                            aspect};
        if (m_format == ".fbx")
            camera.nodeFromCamera = aimedAlong({1, 0, 0}, {0, 1, 0});
        readColladaLens(camera);
        if (camera.verticalAngle > 0 || camera.halfHeight > 0)
            m_scene.cameras.push_back(camera);
    }

    void addLight(const aiLight& source) {
        const auto node = m_nodes.find(source.mName.C_Str());
        const std::map<aiLightSourceType, LightKind> kinds = {{aiLightSource_DIRECTIONAL, LightKind::Directional},
                                                              {aiLightSource_POINT, LightKind::Point},
                                                              {aiLightSource_SPOT, LightKind::Spot}};
        if (node != m_nodes.end() && kinds.contains(source.mType))
            m_scene.lights.push_back({kinds.at(source.mType),
                                      node->second,
                                      aimedAlong(vectorOf(source.mDirection), vectorOf(source.mUp)),
                                      {source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b},
                                      0,
                                      source.mAngleInnerCone / 2,
                                      source.mAngleOuterCone / 2});
    }

    const aiScene& m_source;
    SceneBuilder& m_builder;
    Scene& m_scene;
    std::string m_format;
    pugi::xml_document m_collada;
    NodesByName m_nodes;
};

} // namespace

Texts assimpExtensions() {
    std::string list;
    Assimp::Importer().GetExtensionList(list);
    Texts extensions;
    for (const std::string_view pattern : split(list, ';'))
        extensions.push_back(lowerCase(pattern.substr(2)));
    return extensions;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): all readers have this signature.
void readWithAssimp(Bytes bytes, SceneBuilder& builder) {
    Assimp::Importer importer;
    importer.SetProgressHandler(new ProgressRelay(builder)); // The importer owns it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene* source = importer.ReadFile(
        builder.file.string(), aiProcess_Triangulate | aiProcess_JoinIdenticalVertices | aiProcess_SortByPType);
    if (!source || !source->mRootNode) {
        const std::string_view cause = importer.GetErrorString();
        throw Error(cause.starts_with("No suitable reader") ? "it is not a model in a format that Oriel reads"
                                                            : std::string(cause));
    }
    AssimpReader(*source, bytes, builder).read();
}

} // namespace oriel
