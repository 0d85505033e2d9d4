#pragma once

#include "core/trace/light/lighting_rig.h"

namespace oriel::trace {

/// The light that falls on a place, as the radiance of white matt paper there. Suns and sharp lamps are not in it, but
/// for what bounces.
struct Irradiance {
    glm::vec3 ambient{0};
    glm::vec3 aimed{0}; ///< What comes through windows, or from glows and soft lamps.
    /// The mean direction of that, by luminance; shorter than 1 as it is spread.
    glm::vec3 aimedFrom{0};
    /// The share by which the total grows, for each radian that the normal turns this way.
    glm::vec3 tilt{0};

    glm::vec3 total() const { return ambient + aimed; }
};

/// One place that looks around for its light.
struct Gathering {
    glm::vec3 origin{0}; ///< Off its surface.
    glm::vec3 normal{0, 1, 0};
    Aims aims = {};
    int rays = 1; ///< Beside those that are aimed.
    uint32_t seed = 0;
    std::span<const NearLamp> lamps = {}; ///< Those whose light is to be added.
};

/// The total irradiance at a spot that a ray has reached in a direction, with the light of all near lamps.
using LightAt = std::function<glm::vec3(const Spot& spot, glm::vec3 direction, uint32_t seed)>;

Irradiance gather(const LightingRig& rig, const Gathering& place, const LightAt& lightAt);

/// The total, by whole paths that need no cache. `place.rays` is their number; the aims serve all their bounces.
glm::vec3 gatherByPaths(const LightingRig& rig, const Gathering& place);

} // namespace oriel::trace
