#pragma once

#include "core/import/scene_builder.h"

#include <assimp/scene.h>

#include <glm/gtc/type_ptr.hpp>

/// Conversions from Assimp's structures.
namespace oriel::assimp {

using NodesByName = std::map<std::string, uint32_t>;

inline glm::vec3 vectorOf(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::dmat4 matrixOf(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(&matrix.a1));
}

/// Whether Assimp made it up, for a mesh to which the file gives none. `format` is such as ".3ds".
bool isInvented(const aiMaterial& material, std::string_view format);
/// Adds all of them, in order.
void addMaterials(const aiScene& source, std::string_view format, SceneBuilder& builder);
/// Adds the mesh's bones to `skin`, which all meshes share.
MeshData convertMesh(const aiMesh& source, const NodesByName& nodes, Skin& skin);
Animation convertAnimation(const aiAnimation& source, const NodesByName& nodes);
/// `metadata` may be null.
std::vector<Property> propertiesOf(const aiMetadata* metadata);

} // namespace oriel::assimp
