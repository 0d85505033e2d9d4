#include "core/import/survey.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace oriel {

void assumeUpOfSurvey(Scene& scene, const Box& bounds) {
    if (bounds.empty() || scene.upAxis == UpAxis::Z)
        return;
    // In metres. Map grids put land tens to thousands of kilometres from both axes, far more than any height.
    const glm::dvec3 nearest = glm::abs(glm::clamp(glm::dvec3(0), bounds.min, bounds.max)) * scene.metresPerUnit;
    const double height = std::max(-bounds.min.z, bounds.max.z) * scene.metresPerUnit;
    if (std::max(nearest.x, nearest.y) < 50'000 || std::min(nearest.x, nearest.y) < std::max(10'000.0, 4 * height))
        return;
    scene.upAxis = UpAxis::Z;
    scene.warnings.emplace_back("it states no up axis, and its x and y look like survey coordinates, so z was assumed "
                                "to be up; --up-axis changes that");
}

Box roughBounds(const Scene& scene) {
    Box bounds;
    std::vector<glm::dmat4> worldFromNode;
    worldFromNode.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        worldFromNode.push_back(node.parent < 0 ? node.parentFromNode
                                                : worldFromNode.at(size_t(node.parent)) * node.parentFromNode);
        for (const uint32_t index : node.meshes) {
            const Mesh& mesh = *scene.meshes.at(index);
            bounds.add(transformed(glm::translate(worldFromNode.back(), mesh.origin), mesh.bounds()));
        }
    }
    return bounds;
}

} // namespace oriel
