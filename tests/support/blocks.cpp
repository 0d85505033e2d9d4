#include "tests/support/blocks.h"

namespace oriel::test {

std::string objOf(const std::vector<Block>& blocks) {
    std::string text = std::ranges::count(blocks, "", &Block::id) == std::ssize(blocks) ? "" : "mtllib blocks.mtl\n";
    for (const Block& block : blocks) {
        text += "o " + block.name + (block.id.empty() ? "" : "\nusemtl " + block.id) + "\n";
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec3 point = Box{block.corner, block.corner + block.size}.corner(corner);
            text += "v " + formatNumber(point.x) + " " + formatNumber(point.y) + " " + formatNumber(point.z) + "\n";
        }
        text += "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
    }
    return text;
}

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
