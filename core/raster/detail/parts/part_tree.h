#pragma once

#include "core/raster/detail/parts/part_sketch.h"
#include "core/view/frame.h"

namespace oriel {

/// A stage's small parts by where they lie, for drafts. Branches are split and sketched only when a view first needs
/// them, so a changed stage is soon ready. The stage must outlive it.
class PartTree {
public:
    explicit PartTree(const Stage& stage);

    /// What it costs to draw all small parts singly, in triangles.
    size_t fullCost() const { return m_solids.fullCost + m_seeThrough.fullCost; }
    /// Of the parts that it leaves as they are.
    size_t otherPrimitives() const { return m_otherPrimitives; }
    /// The finest choice whose small parts, within the world-space planes, cost about `budget` triangles at most.
    DrawnParts within(size_t budget, const Camera& camera, std::span<const glm::dvec4> planes);

private:
    struct Branch {
        std::span<SketchedPart> parts;
        Box bounds = {};
        size_t fullCost = 0;
        PartSketch sketch = {};
        std::vector<Branch> children = {};

        static Branch of(std::span<SketchedPart> parts);
        size_t sketchCost();
        /// Whether its parts themselves are the next finer choice.
        bool isLast() { return parts.size() <= 4 || fullCost <= 2 * sketchCost(); }
        std::span<Branch> split();
    };

    std::vector<SketchedPart> m_parts;
    std::vector<const Instance*> m_others;
    size_t m_otherPrimitives = 0;
    Branch m_solids;
    Branch m_seeThrough;
};

} // namespace oriel
