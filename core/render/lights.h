#pragma once

#include "core/view/frame.h"

/// Where a frame's light comes from, in world space, for any renderer.
namespace oriel {

/// Of unit length.
glm::dvec3 towardsSun(const Frame& frame);

struct Sunlight {
    glm::dvec3 towards{0, 1, 0}; ///< Of unit length.
    glm::vec3 strength{0};       ///< The radiance of white matt paper that faces it.
    double width = 0;            ///< Degrees across.
};

/// Nothing when it is off, or has set.
std::optional<Sunlight> sunOf(const Frame& frame);

/// A factor on the environment's light, but not on the backdrop.
float environmentStrength(const Frame& frame);

/// Into the level space of the environment, which may be turned or follow the camera.
glm::mat3 environmentFromWorld(const Frame& frame);

/// One of the model's lights.
struct Lamp {
    glm::dvec3 position{0};
    glm::dvec3 back{0, 0, 1}; ///< Against the direction in which it shines; of unit length.
    bool isDirectional = false;
    double range = 0;       ///< World units; 0 for no limit.
    glm::vec2 cone{-3, -2}; ///< Cosines of the outer and inner angle; below −1 for a lamp that shines all around.
    glm::vec3 intensity{0}; ///< At a distance of the stage's size.
};

/// The strongest, at most `most`. Formats disagree on units of light, so they are scaled together to light the model's
/// middle well.
std::vector<Lamp> lampsOf(const Stage& stage, size_t most);

} // namespace oriel
