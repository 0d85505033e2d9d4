#include "core/trace/picture/plain_shading.h"

#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

/// As surface.frag has it.
float rakedGrey(const Frame& frame, const World& world, const Glimpse& glimpse, glm::vec3 normal,
                const glm::mat3& axes) {
    const glm::vec2 angles = glm::radians(frame.rakingLight);
    const float level = std::sin(angles.y);
    const glm::vec3 light =
        axes * glm::vec3(std::cos(angles.y) * glm::vec2(std::cos(angles.x), std::sin(angles.x)), level);
    const float slant = glm::dot(normal, light) - level;
    const float grey = std::max(0.55F + 0.24F * slant / (std::abs(slant) + std::max(level, 0.1F)) + 0.2F * slant, 0.0F);
    const bool isShaded =
        frame.rakingShadows &&
        peakOf(world.transmittance({glimpse.origins[0] + glimpse.spot.facing * (glimpse.width / 8), light})) <= 0;
    return isShaded ? std::min(grey, 0.25F) : grey;
}

} // namespace

glm::vec3 plainShadeOf(const Frame& frame, const World& world, const Glimpse& glimpse, const glm::mat3& axes) {
    const Optics optics = world.materials().opticsAt(glimpse.spot, {glimpse.direction, glimpse.width});
    const glm::vec3 normal = optics.gloss.normal;
    const glm::vec3 colour = optics.colour - optics.passing;
    const auto exposure = float(std::exp2(frame.look.exposure));
    if (frame.shading == Shading::Unlit || optics.isUnlit)
        return colour;
    if (frame.shading == Shading::Normals)
        return linearFromSrgb(normal * 0.5F + 0.5F);
    if (frame.shading == Shading::Raking)
        return linearFromSrgb(glm::vec3(rakedGrey(frame, world, glimpse, normal, axes))) * exposure;
    const glm::vec3 upperLeft = axes * glm::normalize(glm::vec3(-1, 1, 1.1F));
    return (colour * (0.25F + 0.15F * glm::dot(normal, axes[2]) + 0.75F * std::max(glm::dot(normal, upperLeft), 0.0F)) +
            optics.glow) *
           exposure;
}

} // namespace oriel::trace
