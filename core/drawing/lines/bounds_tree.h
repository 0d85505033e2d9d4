#pragma once

#include "core/scene/model/box.h"

#include <cstdint>
#include <vector>

namespace oriel {

/// A tree of boxes, each halved at the median of its longest side.
class BoundsTree {
public:
    explicit BoundsTree(const std::vector<Box>& boxes = {});

    /// Calls `visit(index)` for each box that passes `matters(Box)`, as all boxes around it must. Those higher along a
    /// split come first. Stops, and returns true, as soon as `visit` does.
    template <class Test, class Visit>
    bool search(const Test& matters, const Visit& visit) const {
        return !m_leaves.empty() && search(1, 0, m_leaves.size(), matters, visit);
    }

private:
    static constexpr size_t leavesPerBranch = 6;

    struct Leaf {
        LocalBox bounds;
        uint32_t index;
    };

    void split(size_t branch, size_t first, size_t end);

    template <class Test, class Visit>
    bool search(size_t branch, size_t first, size_t end, const Test& matters, const Visit& visit) const {
        if (!matters(Box{m_branches[branch].min, m_branches[branch].max}))
            return false;
        if (const size_t middle = (first + end) / 2; end - first > leavesPerBranch)
            return search(2 * branch + 1, middle, end, matters, visit) ||
                   search(2 * branch, first, middle, matters, visit);
        for (size_t leaf = first; leaf < end; ++leaf)
            if (matters(Box{m_leaves[leaf].bounds.min, m_leaves[leaf].bounds.max}) && visit(m_leaves[leaf].index))
                return true;
        return false;
    }

    std::vector<Leaf> m_leaves;
    std::vector<LocalBox> m_branches; ///< The root is 1, and the halves of n are 2n and 2n + 1.
};

inline bool boxesMeet(const Box& one, const Box& other) {
    return one.min.x <= other.max.x && other.min.x <= one.max.x && one.min.y <= other.max.y &&
           other.min.y <= one.max.y && one.min.z <= other.max.z && other.min.z <= one.max.z;
}

} // namespace oriel
