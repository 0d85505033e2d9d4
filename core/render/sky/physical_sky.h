#pragma once

#include "core/render/sky/atmosphere.h"

namespace oriel {

/// A clear sky with its sun, over level ground, in level space. It is as bright as a camera would show it that follows
/// the light most of the way into the night; sun and sky keep their true ratio. sky.frag draws the same.
struct PhysicalSky {
    static constexpr glm::vec3 groundColour{0.31F, 0.297F, 0.265F}; ///< Linear albedo.

    glm::vec3 towardsSun{0, 1, 0};
    ClearSky light; ///< Its sunlight is 0 when the sun is off, or has set.

    /// `towardsSun` is of unit length.
    static PhysicalSky with(glm::vec3 towardsSun, bool isSunOn);

    /// Of the ground where nothing shades it.
    glm::vec3 groundRadiance() const;
    /// The share of the horizon's light that hides ground which is seen in this direction.
    static float hazeTowards(glm::vec3 direction);
    /// Of sky or ground, without the sun's disc. The horizon is blurred by `pixelAngle`, in radians.
    glm::vec3 radianceTowards(glm::vec3 direction, float pixelAngle) const;
    /// What the sun's disc adds.
    glm::vec3 discTowards(glm::vec3 direction, float pixelAngle) const;
    /// Far less than the real one's, which no half float could hold.
    glm::vec3 discRadiance() const { return 30.0F * light.sunlight; }
    /// Radians.
    static float discRadius();
};

} // namespace oriel
