#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace oriel {

/// What cloudless air makes of sunlight, at sea level. All light is linear RGB, in units in which white matt paper that
/// faces the sun above the air has a radiance of 1.
struct ClearSky {
    static constexpr glm::ivec2 size{64, 64};

    /// Without the sun's disc. Columns run from the sun's bearing to the opposite one. Rows run from the horizon to the
    /// zenith, by the square root of the height.
    std::vector<glm::vec3> radiance;
    glm::vec3 skyLight{0}; ///< The radiance of level paper under the sky alone.
    glm::vec3 sunlight{0}; ///< The radiance of paper that faces the sun, under the sun alone.

    /// The sun's height above the horizon is in radians, and may be negative.
    static ClearSky withSunAt(float height);
};

} // namespace oriel
