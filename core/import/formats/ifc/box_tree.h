#pragma once

#include "core/scene/model/box.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace oriel::ifc {

inline Box grown(const Box& box, double margin) {
    return {box.min - margin, box.max + margin};
}

inline bool overlap(const Box& one, const Box& other) {
    return one.min.x <= other.max.x && other.min.x <= one.max.x && one.min.y <= other.max.y &&
           other.min.y <= one.max.y && one.min.z <= other.max.z && other.min.z <= one.max.z;
}

/// Finds boxes among many. Their coordinates must be finite.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(const std::vector<Box>& boxes) : m_order(boxes.size()), m_bounds(2 * boxes.size()) {
        std::iota(m_order.begin(), m_order.end(), 0);
        if (!boxes.empty())
            build(boxes, 0, 0, boxes.size());
    }

    /// Visits the index of each box that passes `test`, which must also pass any box around such a one.
    template <class Test, class Visit>
    void search(const Test& test, const Visit& visit) const {
        if (!m_order.empty())
            descend(test, visit, 0, 0, m_order.size());
    }

    template <class Visit>
    void forEachOverlap(const Box& box, const Visit& visit) const {
        search([&](const Box& other) { return overlap(box, other); }, visit);
    }

private:
    // A branch over n boxes takes 2n − 1 places, in the order of a walk through it.
    void build(const std::vector<Box>& boxes, size_t branch, size_t first, size_t count) {
        Box centres;
        for (size_t index = first; index < first + count; ++index) {
            m_bounds[branch].add(boxes[m_order[index]]);
            centres.add(boxes[m_order[index]].centre());
        }
        if (count == 1)
            return;
        const glm::dvec3 size = centres.size();
        const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
        const size_t half = count / 2;
        uint32_t* const start = &m_order[first];
        std::nth_element(start, start + half, start + count, [&](uint32_t one, uint32_t other) {
            return boxes[one].min[axis] + boxes[one].max[axis] < boxes[other].min[axis] + boxes[other].max[axis];
        });
        build(boxes, branch + 1, first, half);
        build(boxes, branch + 2 * half, first + half, count - half);
    }

    template <class Test, class Visit>
    void descend(const Test& test, const Visit& visit, size_t branch, size_t first, size_t count) const {
        if (!test(m_bounds[branch]))
            return;
        if (count == 1)
            return void(visit(m_order[first]));
        const size_t half = count / 2;
        descend(test, visit, branch + 1, first, half);
        descend(test, visit, branch + 2 * half, first + half, count - half);
    }

    std::vector<uint32_t> m_order;
    std::vector<Box> m_bounds;
};

} // namespace oriel::ifc
