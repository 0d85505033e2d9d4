#include "core/trace/surfaces/optics.h"

#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

float fifthPower(float value) {
    return squared(squared(value)) * value;
}

float grazingOf(glm::vec3 normal, glm::vec3 eye) {
    return 1 - std::clamp(glm::dot(normal, eye), 0.0F, 1.0F);
}

/// The share of even light that white fibres scatter.
float sheenShare(const Optics& optics, glm::vec3 eye) {
    const float roughness = std::max(optics.sheen.a, 0.1F);
    const float grazing = std::pow(grazingOf(optics.gloss.normal, eye), 1 + 0.7F / roughness);
    return std::min(glm::mix(0.14F * squared(roughness), 1.4F - 0.8F * roughness, grazing), 1.0F);
}

} // namespace

glm::vec3 Gloss::shareTowards(glm::vec3 eye) const {
    const float smoothness = 1 - roughness;
    return glm::mix(headOn, glm::vec3(atRim),
                    fifthPower(grazingOf(normal, eye)) * smoothness * (0.3F + 0.7F * smoothness));
}

glm::vec3 Gloss::responseTo(glm::vec3 light, glm::vec3 eye, float blur) const {
    const float facingLight = glm::dot(normal, light);
    if (facingLight <= 0 || atRim == 0)
        return glm::vec3(0);
    const float facingEye = std::max(glm::dot(normal, eye), 1e-3F);
    const glm::vec3 halfway = unitOr(light + eye, normal);
    // The direction half way turns half as far as the light's.
    const float spread = std::min(std::sqrt(squared(std::max(squared(roughness), 0.02F)) + blur / 4), 1.0F);
    const float lobe = spread / (squared(glm::dot(normal, halfway)) * (squared(spread) - 1) + 1);
    const float visibility = 0.5F / glm::mix(2 * facingLight * facingEye, facingLight + facingEye, spread);
    return glm::mix(headOn, glm::vec3(atRim), fifthPower(grazingOf(halfway, eye))) *
           (facingLight * squared(lobe) * visibility);
}

// The facets that the eye sees, after Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps".
glm::vec3 Gloss::sampled(glm::vec3 eye, glm::vec2 square) const {
    const glm::mat3 axes = axesAround(normal);
    const glm::vec3 stretch(squared(roughness), squared(roughness), 1);
    glm::vec3 local = eye * axes;
    local.z = std::max(local.z, 1e-3F);
    local = glm::normalize(local * stretch);
    const float height = (1 - square.x) * (1 + local.z) - local.z;
    const glm::vec3 onCap(onDisc({std::max(1 - squared(height), 0.0F), square.y}), height);
    return glm::reflect(-eye, axes * unitOr((onCap + local) * stretch, {0, 0, 1}));
}

float Optics::underCoat(glm::vec3 eye) const {
    return hasCoat() ? 1 - coat.shareTowards(eye).g : 1;
}

float Optics::underGloss(glm::vec3 eye) const {
    return underCoat(eye) * (1 - peakOf(gloss.shareTowards(eye)));
}

glm::vec3 Optics::scatteredTowards(glm::vec3 eye) const {
    const glm::vec3 scattered = diffuse * underGloss(eye);
    const glm::vec3 fibres(sheen);
    if (fibres == glm::vec3(0))
        return scattered;
    const float share = sheenShare(*this, eye);
    return scattered * (1 - peakOf(fibres) * share) + fibres * share;
}

glm::vec3 Optics::responseTo(glm::vec3 light, glm::vec3 eye, float blur) const {
    return scatteredTowards(eye) * std::max(glm::dot(gloss.normal, light), 0.0F) +
           gloss.responseTo(light, eye, blur) * underCoat(eye) + coat.responseTo(light, eye, blur);
}

Matt Matt::of(const Optics& optics) {
    const glm::vec3 eye = optics.gloss.normal;
    const glm::vec3 passing = glm::mix(glm::vec3(1), optics.passing * optics.underGloss(eye), optics.coverage);
    if (optics.isUnlit)
        return {glm::vec3(0), optics.colour * optics.coverage, passing};
    const float under = optics.underCoat(eye);
    return {(optics.scatteredTowards(eye) + optics.gloss.headOn * under + (1 - under)) * optics.coverage,
            optics.glow * optics.coverage, passing};
}

} // namespace oriel::trace
