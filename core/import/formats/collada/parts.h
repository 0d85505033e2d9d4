#pragma once

#include "core/import/formats/collada/primitives.h"

namespace oriel::collada {

/// Primitives that become one mesh.
struct Part {
    const Primitives* primitives = nullptr;
    bool isOneSided = false;
    std::vector<uint32_t> cornerOfVertex;
    std::vector<uint32_t> indices;

    /// `uvSets` picks from those of the primitives.
    MeshData mesh(glm::dvec3 origin, std::array<size_t, 2> uvSets) const;
};

/// For each of these lists, which share a space, its parts. Faces that lie back to back, as SketchUp writes those
/// with two sides, make one-sided parts.
std::vector<std::vector<Part>> partsOf(std::span<const Primitives* const> lists);

} // namespace oriel::collada
