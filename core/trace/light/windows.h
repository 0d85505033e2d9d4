#pragma once

#include "core/trace/surfaces/world.h"

namespace oriel::trace {

/// A rectangle through which the outdoors lights a room, glazed or not.
struct Window {
    glm::vec3 corner{0};
    glm::vec3 across{1, 0, 0}; ///< A whole side, as is the next.
    glm::vec3 along{0, 1, 0};
    glm::vec3 outward{0, 0, 1}; ///< Of unit length.
    float area = 1;
    float depth = 0; ///< Of its reveal: the rectangle lies on the wall's inner face.

    glm::vec3 at(glm::vec2 square) const { return corner + across * square.x + along * square.y; }
    /// The same on the outer face.
    Window outside() const { return {corner + outward * depth, across, along, outward, area}; }
    /// Where a ray from within leaves through it; endless if it does not.
    float distanceAlong(glm::vec3 origin, glm::vec3 direction) const {
        const float depth = glm::dot(corner - origin, outward);
        const float approach = glm::dot(direction, outward);
        if (depth <= 0 || approach <= 0)
            return endless;
        const glm::vec3 within = origin + direction * (depth / approach) - corner;
        const auto spans = [&](glm::vec3 side) {
            const float reach = glm::dot(within, side);
            return reach >= 0 && reach <= glm::dot(side, side);
        };
        return spans(across) && spans(along) ? depth / approach : endless;
    }
};

/// Windows only say where to look for light: one that is missed or mistaken costs noise, and never changes the mean.
std::vector<Window> findWindows(const World& world);

} // namespace oriel::trace
