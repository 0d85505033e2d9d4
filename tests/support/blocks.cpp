#include "tests/support/blocks.h"

namespace oriel::test {

std::shared_ptr<const Scene> sceneOf(const std::vector<Block>& blocks, const std::string& name) {
    Scene scene{.name = name, .nodes = {{name}}, .materials = {{}}, .statesUnits = true};
    for (const Block& block : blocks) {
        std::vector<glm::vec3> corners(8);
        for (size_t corner = 0; corner < corners.size(); ++corner)
            corners[corner] = Box{glm::dvec3(0), block.size}.corner(int(corner));
        Mesh mesh{.origin = block.corner, .positions = std::move(corners)};
        mesh.indices = std::vector<uint32_t>{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                             2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
        mesh.buildRuns();
        scene.nodes.push_back(
            {.name = block.name, .parent = block.parent, .meshes = {uint32_t(scene.meshes.size())}, .id = block.id});
        scene.meshes.push_back(std::make_shared<Mesh>(mesh));
    }
    return std::make_shared<Scene>(scene);
}

} // namespace oriel::test
