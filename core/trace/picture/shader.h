#pragma once

#include "core/trace/light/light_cache.h"
#include "core/trace/picture/development.h"
#include "core/trace/picture/sight.h"

namespace oriel::trace {

/// A blurred reflection from a few rays, which is still to be smoothed with those of neighbouring pixels.
struct RoughReflection {
    glm::vec3 radiance{0};
    glm::vec3 share{0};
    glm::vec3 normal{0};
    float roughness = 0;
    uint32_t part = 0;
};

/// What leaves a glimpse towards the eye.
struct Shade {
    glm::vec3 light{0};
    glm::vec3 plain{0}; ///< See Outlook.
    RoughReflection reflection = {};
    float shadow = 0; ///< On an unseen ground: the share of the backdrop that it takes away.

    // For metering.
    glm::vec3 irradiance{0}; ///< With the suns and lamps.

    float enclosure = 0; ///< Stops by which its light, without those, differs from that in the open.
    float beyondWindows = 0;
};

/// Lights the glimpses of one pixel after another, on one thread.
class Shader {
public:
    /// All must outlive it.
    Shader(const Frame& frame, const LightingRig& rig, LightCache& cache, const Development& development,
           glm::dvec2 uncroppedSize);

    void startPixel(glm::ivec2 pixel);
    /// `rays` is the number that the pixel has.
    Shade shade(const Glimpse& glimpse, size_t rays);

private:
    /// The light at a place, which the glimpses near it share.
    struct Lit {
        const Glimpse* glimpse;
        glm::vec3 normal;
        Irradiance cached;
        float beyondWindows;
        size_t firstBeam;
    };
    struct Beam {
        glm::vec3 towards;
        glm::vec3 strength; ///< With its shadow.
        float blur;
        bool isDistant;
    };

    const Lit& litAt(const Glimpse& glimpse, const Optics& optics);
    glm::vec3 originFor(const Glimpse& glimpse, int index, glm::vec3 towards) const;
    glm::vec3 shadowOf(const Glimpse& glimpse, const DistantLight& light) const;
    glm::vec3 shadowOf(const Glimpse& glimpse, const NearLamp& lamp) const;
    float beyondWindows(glm::vec3 from, glm::vec3 direction, float distance) const;
    void addReflection(Shade& shade, const Glimpse& glimpse, const Gloss& gloss, float under, const Irradiance& cached,
                       glm::vec3 gain);
    glm::vec3 reflectedBy(const Glimpse& glimpse, const Gloss& gloss, int rays, float cachedShare);

    const LightingRig& m_rig;
    LightCache::Reader m_cache;
    const Development& m_development;
    float m_finestPixels; ///< The side of the smallest cell.
    float m_coarsestOverFinest;
    float m_effort;
    glm::vec2 m_dither{0};
    uint32_t m_seed = 0;
    float m_share = 1; ///< Of the pixel, for the glimpse in hand. Rays are spent by it.
    std::vector<Lit> m_lits;
    std::vector<Beam> m_beams;
};

} // namespace oriel::trace
