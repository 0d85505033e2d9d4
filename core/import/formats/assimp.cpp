#include "core/base/text.h"
#include "core/import/formats/assimp_parts.h"
#include "core/import/formats/readers.h"
#include "core/import/limits.h"

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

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
    AssimpReader(const aiScene& source, SceneBuilder& builder)
        : m_source(source), m_builder(builder), m_scene(builder.scene),
          m_format(lowerCase(builder.file.extension().string())) {}

    void read() {
        addMaterials(m_source, m_format, m_builder);
        addBranch(*m_source.mRootNode, 0, 0);
        restoreAxesAndUnits();
        Skin skin;
        for (const aiMesh* source : std::span(m_source.mMeshes, m_source.mNumMeshes)) {
            MeshData mesh = convertMesh(*source, m_nodes, skin);
            mesh.material = materialOf(mesh);
            m_builder.addMesh(std::move(mesh));
        }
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
    /// With no material in the file, vertex colours show undimmed.
    uint32_t materialOf(const MeshData& mesh) {
        if (mesh.colours.empty() || mesh.material >= m_source.mNumMaterials ||
            !isInvented(*m_source.mMaterials[mesh.material], m_format))
            return mesh.material;
        if (!m_white)
            m_white = m_builder.addMaterial({.baseColour = glm::vec4(1), .roughness = 0.8F});
        return *m_white;
    }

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
        node.properties = propertiesOf(source.mMetaData);
        m_nodes.emplace(source.mName.C_Str(), index);
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
            addBranch(*child, m_builder.addNode(child->mName.C_Str(), index), depth + 1);
    }

    /// Assimp turns and scales some formats at the root; Oriel keeps a file's own coordinates.
    void restoreAxesAndUnits() {
        Node& root = m_scene.nodes[0];
        const bool turnedFromZ = root.parentFromNode[2].y > 0.99 * glm::length(glm::dvec3(root.parentFromNode[2]));

        if (turnedFromZ && (m_format == ".3ds" || m_format == ".dxf" || m_format == ".ase")) {
            m_scene.upAxis = UpAxis::Z;

            root.parentFromNode = glm::dmat4(1);
        } else if (m_format == ".blend") {
            m_scene.upAxis = UpAxis::Z;
            m_builder.warn("Blender's own format is read without most modifiers, node materials and animation; "
                           "export it from there as glTF (.glb) to keep them");
        }
    }

    void addCamera(const aiCamera& source) {
        const auto node = m_nodes.find(source.mName.C_Str());
        if (node == m_nodes.end())
            return;
        const double halfWidth = std::tan(double(source.mHorizontalFOV) / 2);
        const double aspect = source.mAspect > 0 ? source.mAspect : 4.0 / 3;
        const StoredCamera camera{node->first,
                                  node->second,
                                  aimedAlong(vectorOf(source.mLookAt), vectorOf(source.mUp)),
                                  2 * glm::degrees(std::atan(halfWidth / aspect)),
                                  0,
                                  aspect};
        if (camera.verticalAngle > 0)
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
    NodesByName m_nodes;
    std::optional<uint32_t> m_white;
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
void readWithAssimp(Bytes /*bytes*/, SceneBuilder& builder) {
    Assimp::Importer importer;
    importer.SetProgressHandler(new ProgressRelay(builder)); // The importer owns it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* source = importer.ReadFile(
        builder.file.string(), aiProcess_Triangulate | aiProcess_JoinIdenticalVertices | aiProcess_SortByPType);
    if (!source || !source->mRootNode) {
        const std::string_view cause = importer.GetErrorString();
        throw Error(cause.starts_with("No suitable reader") ? "it is not a model in a format that Oriel reads"
                                                            : std::string(cause));
    }
    if (!source->HasMeshes())
        throw Error("it holds no triangles, lines or points");
    AssimpReader(*source, builder).read();
}

} // namespace oriel
