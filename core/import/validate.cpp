#include "core/import/validate.h"

#include "core/import/limits.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

void require(bool holds, const char* part) {
    if (!holds)
        throw Error(std::string("it is damaged: ") + part);
}

/// Also refuses numbers whose squares would overflow a float.
bool isFinite(const glm::dmat4& matrix) {
    for (int column = 0; column < 4; ++column)
        if (!glm::all(glm::lessThan(glm::abs(matrix[column]), glm::dvec4(1e18))))
            return false;
    return true;
}

void validateSplats(const Mesh& mesh) {
    constexpr int highestDegree = 4;
    const Splats& splats = mesh.splats;
    const size_t count = splats.empty() ? 0 : mesh.positions.size();
    require(splats.degree >= 0 && splats.degree <= highestDegree, "its splats' harmonics have no valid degree");
    const auto bands = size_t(splats.degree) + 1;
    require((splats.empty() || mesh.primitive == Primitive::Points) && splats.scales.size() == count &&
                splats.rotations.size() == count && splats.colours.size() == count &&
                splats.harmonics.size() == count * 3 * (bands * bands - 1),
            "its splats' lists differ in length");
}

void validateMesh(const Mesh& mesh, const Scene& scene) {
    const size_t vertices = mesh.positions.size();
    const auto fits = [&](const auto&... arrays) { return ((arrays.empty() || arrays.size() == vertices) && ...); };
    require(mesh.corners() >= 1 && mesh.corners() <= 3 && mesh.primitiveCount() > 0, "a mesh is empty");
    require(fits(mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colours, mesh.joints) &&
                mesh.weights.size() == mesh.joints.size(),
            "a mesh's vertex lists differ in length");
    for (const ScalarField& field : mesh.scalars)
        require(field.values.size() == vertices, "a scalar field does not fit its mesh");
    validateSplats(mesh);
    for (const JointSet& set : mesh.moreJoints)
        require(set.joints.size() == vertices && set.weights.size() == vertices, "a mesh's joints do not fit it");
    for (const MorphTarget& target : mesh.morphTargets)
        require(fits(target.positions, target.normals), "a morph target does not fit its mesh");
    require(mesh.material < scene.materials.size(), "a mesh uses a material that is not there");
    require(mesh.variantMaterials.empty() || mesh.variantMaterials.size() == scene.variants.size(),
            "a mesh's materials do not match the variants");
    for (const uint32_t material : mesh.variantMaterials)
        require(material < scene.materials.size(), "a variant uses a material that is not there");
    require(highestIndex(mesh.indices) < vertices, "a face uses a vertex that is not there");
    for (size_t level = 0; level < mesh.runs.size(); ++level)
        require(mesh.runs[level].size() == (mesh.primitiveCount() - 1) / Mesh::runSpan(level) + 1,
                "a mesh's bounds do not fit it");
    require(!mesh.runs.empty() && mesh.runs.back().size() == 1, "a mesh has no bounds");
}

void validateChannel(const Channel& channel, const Scene& scene) {
    const auto finite = [](float number) { return std::abs(number) < 1e18F; };
    require(channel.node < scene.nodes.size() && !channel.times.empty(), "an animation has no target or no keys");
    require(std::ranges::all_of(channel.times, finite) && std::ranges::all_of(channel.values, finite) &&
                std::ranges::is_sorted(channel.times),
            "an animation's keys are out of order or not finite");
    const size_t width =
        channel.property == Animated::Visibility ? 1 : (channel.property == Animated::Rotation ? 4 : 3);
    require(channel.property == Animated::MorphWeights || channel.width() == width,
            "an animation's values do not match its keys");
}

void validateNodes(const Scene& scene) {
    require(!scene.nodes.empty(), "it has no nodes");
    std::vector<std::pair<size_t, glm::dmat4>> depthsAndPlaces;
    for (const Node& node : scene.nodes) {
        require(node.parent < int(depthsAndPlaces.size()) && (node.parent < 0) == depthsAndPlaces.empty(),
                "its nodes form a loop");
        const auto [depth, place] =
            node.parent < 0 ? std::pair(size_t(0), glm::dmat4(1)) : depthsAndPlaces[size_t(node.parent)];
        depthsAndPlaces.emplace_back(depth + 1, place * node.parentFromNode);
        require(isFinite(depthsAndPlaces.back().second), "a node's transform is not finite");
        require(node.skin < int(scene.skins.size()), "a node uses a skin that is not there");
        for (const uint32_t mesh : node.meshes)
            require(mesh < scene.meshes.size(), "a node uses a mesh that is not there");
    }
}

void validateBuilding(const Scene& scene) {
    for (const Storey& storey : scene.building.storeys)
        require(storey.node < scene.nodes.size() && std::isfinite(storey.floorLevel), "a storey has no place");
    for (const Room& room : scene.building.rooms)
        require(room.node < scene.nodes.size() && std::isfinite(room.area + glm::length(room.standpoint)),
                "a room has no place");
    for (const DoorSwing& swing : scene.building.doorSwings)
        require(swing.node < scene.nodes.size() &&
                    std::isfinite(glm::length(swing.hinge + swing.toClosedEdge + swing.toOpenEdge + swing.toHead)),
                "a door has no place");
    require(std::isfinite(scene.building.datum), "its ground level is not finite");
    const Georeference& place = scene.georeference;
    require(std::isfinite(place.latitude + place.longitude + place.north + glm::length(place.map.origin) +
                          place.map.metresPerMapUnit + place.map.turn + place.map.scale) &&
                place.map.scale > 0,
            "its place on Earth is not finite");
}

} // namespace

void validate(const RadianceMap& map) {
    require(map.size.x > 0 && map.size.y > 0 && map.texels.size() == size_t(map.size.x) * size_t(map.size.y),
            "it has no pixels");
}

void validate(const Scene& scene) {
    validateNodes(scene);
    validateBuilding(scene);
    for (const auto& mesh : scene.meshes)
        validateMesh(*mesh, scene);
    for (const auto& image : scene.images)
        require(image->size.x > 0 && image->pixels.size() == size_t(image->size.x) * size_t(image->size.y),
                "a texture is incomplete");
    for (const Material& material : scene.materials)
        for (const TextureUse& use : material.textures)
            require(use.image < int(scene.images.size()) && (use.uvSet == 0 || use.uvSet == 1),
                    "a material uses a texture that is not there");
    for (const StoredCamera& camera : scene.cameras)
        require(camera.node < scene.nodes.size() && isFinite(camera.nodeFromCamera), "a camera has no place");
    for (const Light& light : scene.lights)
        require(light.node < scene.nodes.size() && isFinite(light.nodeFromLight), "a light has no place");
    for (const Skin& skin : scene.skins)
        for (const Joint& joint : skin)
            require(joint.node < scene.nodes.size() && isFinite(joint.jointFromMesh), "a joint has no place");
    for (const Animation& animation : scene.animations)
        for (const Channel& channel : animation.channels)
            validateChannel(channel, scene);
}

} // namespace oriel
