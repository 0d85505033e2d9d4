#pragma once

#include <glm/glm.hpp>

#include <map>
#include <vector>

namespace oriel {

/// How viewports share the window: one viewport, or two layouts.
struct Layout {
    int viewport = 0; ///< Counts only when there are no halves.
    std::vector<Layout> halves = {};
    bool isSideBySide = true;
    double share = 0.5; ///< Of the first half.

    static Layout of(Layout first, Layout second, bool isSideBySide, double share = 0.5);

    /// In reading order.
    std::vector<int> viewports() const;
    /// Left, top, width and height, as shares of the whole.
    std::map<int, glm::dvec4> places() const;
    /// Null when the viewport is not in it.
    Layout* find(int id);
    /// Its neighbour takes the room. The last viewport stays.
    void remove(int id);

    bool operator==(const Layout&) const = default;
};

} // namespace oriel
