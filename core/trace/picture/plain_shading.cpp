#include "core/trace/picture/plain_shading.h"

#include "core/trace/sampling.h"
#include "core/view/finds/relief_map.h"

namespace oriel::trace {
namespace {

/// As relief.glsl has it.
float rakedGrey(const Frame& frame, const World& world, const Glimpse& glimpse, glm::vec3 normal,
                const glm::mat3& axes) {
    const glm::vec2 angles = glm::radians(frame.rakingLight);
    const float level = std::sin(angles.y);
    const glm::vec3 light =
        axes * glm::vec3(std::cos(angles.y) * glm::vec2(std::cos(angles.x), std::sin(angles.x)), level);
    float cosine = glm::dot(normal, light);
    if (frame.rakingShadows && cosine > 0 && glm::dot(glimpse.spot.facing, light) > 0 &&
        peakOf(world.transmittance({glimpse.origins[0] + glimpse.spot.facing * (glimpse.width / 8), light})) <= 0)
        cosine = -2.5F * std::min(cosine, std::max(level, 0.1F));
    const float slant = cosine - level;
    return std::max(0.55F + 0.24F * slant / (std::abs(slant) + std::max(level, 0.1F)) + 0.2F * slant, 0.0F);
}

float radianceGrey(const Frame& frame, const World& world, const Spot& spot, float cosine) {
    const Mesh& mesh = *world.geometry().parts()[spot.part].mesh;
    const double curvature = interpolated(mesh, spot, [&](uint32_t vertex) { return mesh.scalars[0].values[vertex]; });
    const glm::dvec2 range = frame.look.colourRange.value_or(glm::dvec2(-1, 1));
    return float(scaledRadiance((curvature - range.x) / (range.x == range.y ? 1e-20 : range.y - range.x), cosine));
}

} // namespace

glm::vec3 plainShadeOf(const Frame& frame, const World& world, const Glimpse& glimpse, const glm::mat3& axes) {
    const Optics optics = world.materials().opticsAt(glimpse.spot, {glimpse.direction, glimpse.width});
    const glm::vec3 normal = optics.gloss.normal;
    const glm::vec3 colour = optics.colour - optics.passing;
    const auto exposure = float(std::exp2(frame.look.exposure));
    if (frame.shading == Shading::Lines || frame.shading == Shading::Wireframe)
        return glm::vec3(1);
    if (frame.shading == Shading::RadianceScaling && frame.relief && !glimpse.spot.isGround())
        return linearFromSrgb(
            glm::vec3(radianceGrey(frame, world, glimpse.spot, glm::dot(normal, axes * glm::vec3(radianceLight)))));
    if (frame.shading == Shading::Unlit || optics.isUnlit || frame.relief)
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
