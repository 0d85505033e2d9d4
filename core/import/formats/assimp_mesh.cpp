#include "core/import/formats/assimp_parts.h"
#include "core/import/formats/classic_material.h"
#include "core/import/limits.h"

namespace oriel::assimp {
namespace {

std::vector<glm::vec3> listOf(const aiVector3D* vectors, size_t count) {
    std::vector<glm::vec3> list(vectors ? count : 0);
    std::transform(vectors, vectors + list.size(), list.begin(), vectorOf);
    return list;
}

/// Assimp gives a morph target's own vertices.
std::vector<glm::vec3> offsetsOf(const aiVector3D* target, size_t count, const std::vector<glm::vec3>& base) {
    std::vector<glm::vec3> offsets = listOf(count == base.size() ? target : nullptr, count);
    std::ranges::transform(offsets, base, offsets.begin(), std::minus());
    return offsets;
}

/// Each vertex keeps its four strongest bones.
void addBones(const aiMesh& source, const NodesByName& nodes, Skin& skin, MeshData& mesh) {
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        const auto node = nodes.find(bone->mName.C_Str());
        if (node == nodes.end())
            continue;
        limits::check(skin.size(), UINT16_MAX, "or more bones");
        mesh.joints.resize(source.mNumVertices);
        mesh.weights.resize(source.mNumVertices);
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            float* slots = &mesh.weights.at(weight.mVertexId)[0];
            if (float* weakest = std::min_element(slots, slots + 4); *weakest < weight.mWeight) {
                *weakest = weight.mWeight;
                mesh.joints[weight.mVertexId][int(weakest - slots)] = uint16_t(skin.size());
            }
        }
        skin.push_back({node->second, matrixOf(bone->mOffsetMatrix)});
    }
}

} // namespace

MeshData convertMesh(const aiMesh& source, const NodesByName& nodes, Skin& skin) {
    const size_t count = source.mNumVertices;
    MeshData mesh;
    mesh.primitive = Primitive(source.mNumFaces == 0 ? 1 : std::clamp(source.mFaces[0].mNumIndices, 1U, 3U));
    mesh.material = source.mMaterialIndex;
    mesh.positions = listOf(source.mVertices, count);
    mesh.normals = listOf(source.mNormals, count);
    for (size_t set = 0; set < mesh.uvs.size(); ++set)
        for (const glm::vec3 uv : listOf(source.mTextureCoords[set], count))
            mesh.uvs[set].emplace_back(uv.x, 1 - uv.y);
    for (const aiColor4D& colour : std::span(source.mColors[0], source.mColors[0] ? count : 0))
        mesh.colours.push_back(packedColour({classicColour({colour.r, colour.g, colour.b}), 1}));
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
        if (mesh.primitive != Primitive::Points && face.mNumIndices == size_t(mesh.primitive))
            mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
    for (const aiAnimMesh* target : std::span(source.mAnimMeshes, source.mNumAnimMeshes))
        mesh.morphs.push_back({offsetsOf(target->mVertices, target->mNumVertices, mesh.positions),
                               offsetsOf(target->mNormals, target->mNumVertices, mesh.normals)});
    addBones(source, nodes, skin, mesh);
    return mesh;
}

} // namespace oriel::assimp
