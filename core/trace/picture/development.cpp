#include "core/trace/picture/development.h"

#include "core/trace/sampling.h"

namespace oriel::trace {

glm::vec3 Development::localGain(glm::vec3 irradiance, float beyond) const {
    if (!adapts)
        return glm::vec3(1);
    // Brighter stays brighter, but by less: beyond 1, and below a third, light counts by little more than its root.
    const glm::vec3 light = irradiance * gain / usualLight;
    const float level = luminanceOf(light);
    const float held =
        std::pow((1 + squared(0.33F / (level + 0.02F))) / std::pow(1 + squared(squared(level / 1.1F)), 0.7F), 0.17F);
    // The eye also discounts much of the light's colour from place to place, such as a lawn's green on a ceiling.
    glm::vec3 tint =
        balancesLocally ? glm::clamp(glm::sqrt((level + 1e-20F) / (light + 1e-20F)), 0.7F, 1.4F) : glm::vec3(1);
    tint *= (level + 1e-20F) / (luminanceOf(light * tint) + 1e-20F);
    return beyond <= 0 ? held * tint
                       : glm::pow(held * tint, glm::vec3(1 - beyond)) * glm::pow(outdoors, glm::vec3(beyond));
}

glm::vec3 Development::sunGain(float beyond) const {
    // A patch of sun on the floor is brighter than the sunlit street, but keeps its grain.
    if (!adapts)
        return glm::vec3(1);
    return glm::mix(glm::vec3(std::min(1.8F * luminanceOf(outdoors), 1.0F)), outdoors, beyond);
}

// That of pass.glsl, which leaves colours as they are up to a knee. When it adapts, the knee is lower.
glm::vec3 Development::shown(glm::vec3 radiance) const {
    glm::vec3 light = radiance * gain;
    if (toneMapping == ToneMapping::Off)
        return light;
    const float veil = adapts ? 0.02F : 0.04F;
    const float knee = adapts ? 0.55F : 0.76F;
    const float darkest = std::max(std::min({light.r, light.g, light.b}), 0.0F);
    light -= veil * darkest / (darkest + 1.1F * veil);
    const float peak = peakOf(light);
    if (peak <= knee)
        return light;
    const float kept = peak - squared(peak - knee) / (peak - knee + 1 - knee);
    const float lost = 0.2F * (peak - kept);
    return glm::mix(light * (kept / peak), glm::vec3(kept), lost / (1 + lost));
}

} // namespace oriel::trace
