#pragma once

#include "core/trace/light/sky_light.h"
#include "core/trace/surfaces/world.h"

namespace oriel::trace {

/// One of the model's point or spot lights, in trace space.
struct NearLamp {
    glm::vec3 position{0};
    glm::vec3 back{0, 0, 1};
    glm::vec2 cone{-3, -2};
    glm::vec3 intensity{0}; ///< At a distance of 1.
    float range = endless;
    float fitting = 0; ///< What lies this near casts no shadow, as lamps are often modelled within their bulbs.

    struct Beam {
        RaySpan towards;
        glm::vec3 strength; ///< The radiance of white matt paper that faces it, with nothing in between.
    };
    Beam beamTo(glm::vec3 point) const;
};

/// All light that casts sharp shadows.
struct Lamps {
    /// The strongest near ones cast their shadows pixel by pixel; the light of the others is cached.
    static constexpr size_t mostSharp = 8;

    std::vector<DistantLight> distant; ///< The suns, and the model's directional lights.
    std::vector<NearLamp> near;

    Lamps(const Frame& frame, const Geometry& geometry, const SkyLight& sky);

    std::span<const NearLamp> sharp() const { return std::span(near).first(std::min(near.size(), mostSharp)); }
    std::span<const NearLamp> soft() const { return std::span(near).subspan(sharp().size()); }
};

} // namespace oriel::trace
