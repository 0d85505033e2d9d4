#include "core/render/sky/physical_sky.h"

#include "core/render/bilinear.h"
#include "core/view/daylight/daylight_look.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

float brightnessOfLight(glm::vec3 light) {
    return glm::dot(light, glm::vec3(0.2126F, 0.7152F, 0.0722F));
}

/// The share of a pixel that lies beyond an edge, from how far its centre does.
float shareBeyondEdge(float angle, float pixelAngle) {
    return std::clamp(0.5F + angle / std::max(pixelAngle, 1e-6F), 0.0F, 1.0F);
}

} // namespace

PhysicalSky PhysicalSky::with(glm::vec3 towardsSun, bool isSunOn) {
    // With the sun 55° high, level white paper is neutral and this bright.
    constexpr float paperAtMidday = 1.55F;
    constexpr glm::vec3 trueLightAtMidday(0.763F, 0.747F, 0.718F);
    constexpr float trueSkyAtMidday = 0.123F;
    // Shade is as bright as the sky's light to this power, which is a quarter of midday's at night.
    constexpr float contrast = 0.13F;
    // A moonlit night, which also keeps the picture readable.
    constexpr glm::vec3 nightGlow = 3e-5F * trueSkyAtMidday * glm::vec3(0.74F, 1, 1.6F);

    const float height = std::asin(std::clamp(towardsSun.y, -1.0F, 1.0F));
    ClearSky light = ClearSky::withSunAt(height);
    light.skyLight += nightGlow;
    const glm::vec3 gain =
        paperAtMidday / trueLightAtMidday * std::pow(brightnessOfLight(light.skyLight) / trueSkyAtMidday, contrast - 1);
    for (size_t texel = 0; texel < light.radiance.size(); ++texel) {
        // The glow pales towards the horizon; on level paper these shares come to 1.
        const size_t row = texel / ClearSky::size.x;
        const float share = 2.03F - 1.5F * (float(row) + 0.5F) / ClearSky::size.y;
        light.radiance[texel] = (light.radiance[texel] + share * nightGlow) * gain;
    }
    light.skyLight *= gain;
    // It fades as it sets, so that a film does not jump.
    light.sunlight *=
        isSunOn ? gain * std::clamp(glm::degrees(height) / float(trueSunWidth), 0.0F, 1.0F) : glm::vec3(0);
    return {towardsSun, std::move(light)};
}

glm::vec3 PhysicalSky::groundRadiance() const {
    return groundColour * (light.skyLight + light.sunlight * towardsSun.y);
}

float PhysicalSky::hazeTowards(glm::vec3 direction) {
    return 0.6F * std::exp(std::min(direction.y, 0.0F) / 0.012F);
}

glm::vec3 PhysicalSky::radianceTowards(glm::vec3 direction, float pixelAngle) const {
    const float fromSun = std::atan2(std::abs(direction.x * towardsSun.z - direction.z * towardsSun.x),
                                     direction.x * towardsSun.x + direction.z * towardsSun.z);
    const float height = std::asin(std::clamp(direction.y, 0.0F, 1.0F));
    const glm::vec3 air = bilinear(light.radiance.data(), ClearSky::size,
                                   {fromSun / glm::pi<float>(), std::sqrt(height / glm::half_pi<float>())});
    return glm::mix(glm::mix(groundRadiance(), air, hazeTowards(direction)), air,
                    shareBeyondEdge(direction.y, pixelAngle));
}

glm::vec3 PhysicalSky::discTowards(glm::vec3 direction, float pixelAngle) const {
    return discRadiance() * shareBeyondEdge(discRadius() - glm::distance(direction, towardsSun), pixelAngle) *
           shareBeyondEdge(direction.y, pixelAngle);
}

float PhysicalSky::discRadius() {
    return glm::radians(float(trueSunWidth) / 2);
}

} // namespace oriel
