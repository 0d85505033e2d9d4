#pragma once

#include "core/scene/model/scene.h"

namespace oriel::test {

/// A closed box as a node of a scene that is made in memory.
struct Block {
    std::string name;
    glm::dvec3 corner{0};
    glm::dvec3 size{1};
    int parent = 0;
    std::string id = {};
};

/// An OBJ file with an object for each block. A block's id names its material, which is in `blocks.mtl`.
std::string objOf(const std::vector<Block>& blocks);

/// The blocks are nodes 1, 2 and so on.
std::shared_ptr<const Scene> sceneOf(const std::vector<Block>& blocks, const std::string& name = "blocks.obj");

} // namespace oriel::test
