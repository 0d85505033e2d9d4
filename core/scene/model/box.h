#pragma once

#include <glm/glm.hpp>

#include <limits>

namespace oriel {

/// An axis-aligned box, empty at first.
template <class Real>
struct BasicBox {
    using Point = glm::vec<3, Real>;

    Point min{std::numeric_limits<Real>::max()};
    Point max{std::numeric_limits<Real>::lowest()};

    bool empty() const { return min.x > max.x; }
    Point centre() const { return (min + max) / Real(2); }
    Point size() const { return max - min; }
    Real diagonal() const { return empty() ? 0 : glm::length(size()); }
    /// Bits 0, 1 and 2 of `index` choose the upper end of x, y and z.
    Point corner(int index) const { return glm::mix(min, max, glm::bvec3(index & 1, index & 2, index & 4)); }

    void add(Point point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const BasicBox& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    /// The greatest dot(direction, point) within the box.
    Real reach(Point direction) const {
        return glm::dot(direction, centre()) + glm::dot(glm::abs(direction), size()) / 2;
    }
    Real distanceTo(Point point) const { return glm::distance(point, glm::clamp(point, min, max)); }
    /// Whether all of the box lies on the negative side of a plane given as (normal, offset).
    bool isBehind(glm::vec<4, Real> plane) const { return reach(Point(plane)) + plane.w < 0; }
};

using Box = BasicBox<double>;
using LocalBox = BasicBox<float>;

inline glm::dvec3 transformed(const glm::dmat4& matrix, glm::dvec3 point) {
    return glm::dvec3(matrix[0]) * point.x + glm::dvec3(matrix[1]) * point.y + glm::dvec3(matrix[2]) * point.z +
           glm::dvec3(matrix[3]);
}

inline Box transformed(const glm::dmat4& matrix, const LocalBox& box) {
    Box result{glm::dvec3(matrix[3]), glm::dvec3(matrix[3])};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 low = glm::dvec3(matrix[axis]) * double(box.min[axis]);
        const glm::dvec3 high = glm::dvec3(matrix[axis]) * double(box.max[axis]);
        result.min += glm::min(low, high);
        result.max += glm::max(low, high);
    }
    return result;
}

} // namespace oriel
