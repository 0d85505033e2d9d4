#pragma once

#include "core/raster/detail/parts/part_group.h"

namespace oriel {

/// What a sketch needs of a part, kept close together since it is read for many at once.
struct SketchedPart {
    const Instance* instance = nullptr;
    Box bounds;
    glm::vec4 colour{1}; ///< Linear: the mean of its surface.
    uint32_t triangles = 0;
    bool isDoubleSided = false;

    static SketchedPart of(const Instance& instance);
};

struct PartSketch {
    std::unique_ptr<const PartGroup> group;
    double error = 0; ///< About how far its surfaces are from the true ones, in the world.
};

/// A few thousand triangles that look like the parts from afar. No part vanishes, however small or thin it is.
/// `bounds` holds the parts, which are all see-through or all not.
PartSketch sketchOf(std::span<const SketchedPart> parts, const Box& bounds);

} // namespace oriel
