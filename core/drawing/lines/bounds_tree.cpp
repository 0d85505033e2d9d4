#include "core/drawing/lines/bounds_tree.h"

#include <algorithm>
#include <bit>

namespace oriel {

BoundsTree::BoundsTree(const std::vector<Box>& boxes)
    : m_branches(2 * std::bit_ceil(boxes.size() / leavesPerBranch + 1)) {
    constexpr double rounding = 2e-7; // More than a single float's.
    m_leaves.reserve(boxes.size());
    for (const Box& box : boxes)
        m_leaves.push_back({{box.min - glm::abs(box.min) * rounding, box.max + glm::abs(box.max) * rounding},
                            uint32_t(m_leaves.size())});
    split(1, 0, m_leaves.size());
}

void BoundsTree::split(size_t branch, size_t first, size_t end) {
    if (end - first <= leavesPerBranch) {
        for (size_t leaf = first; leaf < end; ++leaf)
            m_branches[branch].add(m_leaves[leaf].bounds);
        return;
    }
    LocalBox centres;
    for (size_t leaf = first; leaf < end; leaf += 1 + (end - first) / 64)
        centres.add(m_leaves[leaf].bounds.centre());
    const glm::vec3 size = centres.size();
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
    const size_t middle = (first + end) / 2;
    const auto at = [&](size_t leaf) { return m_leaves.begin() + std::ptrdiff_t(leaf); };
    std::nth_element(at(first), at(middle), at(end), [axis](const Leaf& one, const Leaf& other) {
        return one.bounds.min[axis] + one.bounds.max[axis] < other.bounds.min[axis] + other.bounds.max[axis];
    });
    split(2 * branch, first, middle);
    split(2 * branch + 1, middle, end);
    m_branches[branch] = m_branches[2 * branch];
    m_branches[branch].add(m_branches[2 * branch + 1]);
}

} // namespace oriel
