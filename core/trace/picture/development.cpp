#include "core/trace/picture/development.h"

#include "core/trace/sampling.h"

namespace oriel::trace {

glm::vec3 Development::localGain(glm::vec3 irradiance, float beyond) const {
    if (!adapts)
        return glm::vec3(1);
    // Brighter stays brighter, but by less: the light's excess over 1 counts by little more than its square root.
    const float held = std::pow(1 + squared(squared(luminanceOf(irradiance * gain) / 1.1F)), -0.12F);
    return beyond <= 0 ? glm::vec3(held) : std::pow(held, 1 - beyond) * glm::pow(outdoors, glm::vec3(beyond));
}

glm::vec3 Development::sunGain(glm::vec3 irradiance, float beyond) const {
    // A patch of sun on the floor is brighter than the sunlit street, but keeps its grain.
    return glm::min(localGain(irradiance, beyond), glm::vec3(adapts ? 1.8F * luminanceOf(outdoors) : 1));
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
