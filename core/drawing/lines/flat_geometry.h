#pragma once

#include "core/scene/model/box.h"

#include <algorithm>
#include <cmath>
#include <vector>

/// Lines and stretches of them on a plane.
namespace oriel {

using FlatPath = std::vector<glm::dvec2>;

/// Positive if `other` turns anticlockwise from `one`.
inline double flatCross(glm::dvec2 one, glm::dvec2 other) {
    return one.x * other.y - one.y * other.x;
}

inline glm::dvec2 turnedLeft(glm::dvec2 direction) {
    return {-direction.y, direction.x};
}

/// A part of a line, by distances along it.
struct LineStretch {
    double from = 0;
    double to = 0;

    double length() const { return to - from; }
    /// Keeps the part in which `atZero + slope · distance` is not negative.
    void keepWherePositive(double atZero, double slope) {
        if (slope > 0)
            from = std::max(from, -atZero / slope);
        else if (slope < 0)
            to = std::min(to, -atZero / slope);
        else if (atZero < 0)
            to = from;
    }
};

/// Stretches in order, of which none is within `slack` of another.
struct StretchSet {
    std::vector<LineStretch> stretches;

    void add(LineStretch added, double slack) {
        const auto first = std::ranges::lower_bound(stretches, added.from - slack, {}, &LineStretch::to);
        auto end = first;
        for (; end != stretches.end() && end->from <= added.to + slack; ++end)
            added = {std::min(added.from, end->from), std::max(added.to, end->to)};
        stretches.insert(stretches.erase(first, end), added);
    }
    bool covers(LineStretch wanted) const {
        const auto found = std::ranges::lower_bound(stretches, wanted.to, {}, &LineStretch::to);
        return found != stretches.end() && found->from <= wanted.from;
    }
    /// What it leaves open between 0 and `length`, if that is longer than `shortest`.
    std::vector<LineStretch> gapsWithin(double length, double shortest) const {
        std::vector<LineStretch> gaps;
        for (size_t index = 0; index <= stretches.size(); ++index)
            if (const LineStretch gap{index == 0 ? 0 : stretches[index - 1].to,
                                      index == stretches.size() ? length : stretches[index].from};
                gap.length() > shortest)
                gaps.push_back(gap);
        return gaps;
    }
};

/// A line of some length.
struct FlatLine {
    glm::dvec2 start;
    double length;
    glm::dvec2 direction; ///< Of unit length.

    FlatLine(glm::dvec2 from, glm::dvec2 to)
        : start(from), length(glm::distance(from, to)),
          direction(length > 0 ? (to - from) / length : glm::dvec2(1, 0)) {}

    glm::dvec2 at(double distance) const { return start + direction * distance; }
    /// How far along the line a point is, and how far to its left.
    glm::dvec2 placeOf(glm::dvec2 point) const {
        return {glm::dot(point - start, direction), flatCross(direction, point - start)};
    }
    double distanceTo(glm::dvec2 point) const {
        return glm::distance(point, at(std::clamp(placeOf(point).x, 0.0, length)));
    }
    /// Whether it may come within `slack` of a box, seen along z.
    bool passes(const Box& box, double slack) const {
        const glm::dvec2 half = glm::dvec2(box.size()) / 2.0 + slack;
        const glm::dvec2 offset = glm::dvec2(box.centre()) - at(length / 2);
        const glm::dvec2 spread = glm::abs(direction);
        return std::abs(offset.x) <= half.x + spread.x * length / 2 &&
               std::abs(offset.y) <= half.y + spread.y * length / 2 &&
               std::abs(flatCross(direction, offset)) <= spread.x * half.y + spread.y * half.x;
    }
    /// The part between these corners; it has no length if there is none.
    LineStretch within(glm::dvec2 min, glm::dvec2 max) const {
        LineStretch part{0, length};
        for (const int axis : {0, 1}) {
            part.keepWherePositive(start[axis] - min[axis], direction[axis]);
            part.keepWherePositive(max[axis] - start[axis], -direction[axis]);
        }
        return part;
    }
};

inline Box flatBounds(glm::dvec2 one, glm::dvec2 other) {
    return {{glm::min(one, other), 0}, {glm::max(one, other), 0}};
}

} // namespace oriel
