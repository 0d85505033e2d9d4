#pragma once

#include "core/scene/stage/stage.h"

#include <algorithm>

namespace oriel {

struct PrimitiveRange {
    size_t first = 0;
    size_t count = 0;

    size_t end() const { return first + count; }
};

size_t primitivesIn(std::span<const PrimitiveRange> ranges);
/// The same primitives, in ranges of at most `longest`.
std::vector<PrimitiveRange> cutUp(std::span<const PrimitiveRange> ranges, size_t longest);
/// Joins it to the last one, if it follows that.
void appendRange(std::vector<PrimitiveRange>& ranges, PrimitiveRange range);

/// Instances that one call can draw: of one mesh, and alike in all but their placement.
struct Batch {
    std::shared_ptr<const Mesh> mesh; ///< The instances' own, or a stand-in for it.
    std::vector<const Instance*> instances;
    bool isSeeThrough = false;
    /// Where the one instance is a PartGroup, the first of the stage's own that it stands for.
    const Instance* firstPart = nullptr;
    /// For a level of a ClusterTree, the primitives to draw, in order. Otherwise there are none, and all are drawn.
    std::vector<PrimitiveRange> chosen = {};

    /// The stage's own instance that gives one of the batch its turn and its kind of surface.
    const Instance* partFor(const Instance* instance) const { return firstPart ? firstPart : instance; }
    /// Those primitives of one instance that may lie on the positive side of all the world-space planes.
    void findVisibleRanges(const Instance& instance, std::span<const glm::dvec4> planes,
                           std::vector<PrimitiveRange>& ranges) const;
};

inline bool isOutside(const Box& box, std::span<const glm::dvec4> planes) {
    return std::ranges::any_of(planes, [&](const glm::dvec4& plane) { return box.isBehind(plane); });
}

} // namespace oriel
