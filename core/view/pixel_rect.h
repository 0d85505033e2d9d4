#pragma once

#include <glm/glm.hpp>

#include <cstddef>

namespace oriel {

/// Whole pixels, with y growing downward.
struct PixelRect {
    glm::ivec2 origin{0};
    glm::ivec2 size{0};

    glm::ivec2 end() const { return origin + size; }
    bool empty() const { return size.x <= 0 || size.y <= 0; }
    size_t area() const { return size_t(size.x) * size_t(size.y); }
    bool contains(glm::ivec2 pixel) const { return !intersected({pixel, {1, 1}}).empty(); }

    PixelRect intersected(const PixelRect& other) const {
        const glm::ivec2 first = glm::max(origin, other.origin);
        return {first, glm::max(glm::min(end(), other.end()) - first, 0)};
    }

    /// Side 0 or 1 after cutting `axis` in two.
    PixelRect half(int axis, int side) const {
        PixelRect result = *this;
        result.origin[axis] += side * (size[axis] / 2);
        result.size[axis] = side == 0 ? size[axis] / 2 : size[axis] - size[axis] / 2;
        return result;
    }

    /// The u, v (−1..1, v upward) of a position in pixels, and back.
    glm::dvec2 uvAt(glm::dvec2 position) const {
        return (2.0 * (position - glm::dvec2(origin)) / glm::dvec2(size) - 1.0) * glm::dvec2(1, -1);
    }
    glm::dvec2 positionOf(glm::dvec2 uv) const {
        return glm::dvec2(origin) + (uv * glm::dvec2(1, -1) + 1.0) / 2.0 * glm::dvec2(size);
    }

    bool operator==(const PixelRect&) const = default;
};

/// The largest rectangle of this aspect, centred in `space`.
inline PixelRect fitted(const PixelRect& space, double aspect) {
    const glm::dvec2 room(space.size);
    const glm::ivec2 size =
        glm::max(glm::ivec2(glm::round(glm::min(room, glm::dvec2(room.y * aspect, room.x / aspect)))), 1);
    return {space.origin + (space.size - size) / 2, size};
}

} // namespace oriel
