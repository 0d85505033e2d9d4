#include "core/trace/picture/pixel_tracer.h"

#include "core/trace/picture/plain_shading.h"
#include "core/trace/picture/ray_outlines.h"
#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

/// Within a pixel. The first four are OpenGL's rotated grid; with the next eight, no two share a row or a column.
glm::dvec2 samplePlace(int index, int samples) {
    constexpr std::array<glm::dvec2, 12> places = {{{4.5, 1.5},
                                                    {10.5, 4.5},
                                                    {1.5, 7.5},
                                                    {7.5, 10.5},
                                                    {0.5, 3.5},
                                                    {8.5, 0.5},
                                                    {11.5, 8.5},
                                                    {3.5, 11.5},
                                                    {6.5, 2.5},
                                                    {9.5, 6.5},
                                                    {5.5, 9.5},
                                                    {2.5, 5.5}}};
    if (samples == 1)
        return glm::dvec2(0.5);
    return samples == 4 ? places.at(size_t(index)) / 12.0 : glm::dvec2(sequencePoint(uint32_t(index)));
}

} // namespace

PixelTracer::PixelTracer(const Frame& frame, const LightingRig& rig, LightCache& cache, const Development& development,
                         EyePlace eye, glm::ivec2 size, int samples)
    : m_frame(frame), m_rig(rig), m_development(development), m_samples(samples),
      m_drawsOutlines(RayOutlines::areWantedBy(frame)), m_lens(frame, rig.world, eye, size), m_sight(frame, rig),
      m_shader(frame, rig, cache, development,
               2.0 * glm::dvec2(size) / glm::dvec2(frame.camera.viewport.width, frame.camera.viewport.height)) {}

void PixelTracer::look(glm::ivec2 pixel, int samples) {
    m_cone = m_lens.coneAt(glm::dvec2(pixel) + 0.5);
    m_sight.startPixel();
    m_shader.startPixel(pixel);
    for (int index = 0; index < samples || (samples == 4 && index < 12 && (index > 4 || m_sight.holdsEdge())); ++index)
        m_sight.look(m_lens.rayAt(glm::dvec2(pixel) + samplePlace(index, samples)), m_cone);
}

TracedPixel PixelTracer::trace(glm::ivec2 pixel) {
    look(pixel, m_samples);
    const std::vector<Glimpse>& glimpses = m_sight.glimpses();
    m_shades.clear();
    const bool isLit = m_rig.beacons.has_value();
    const glm::mat3 axes = isLit || glimpses.empty() || m_frame.shading == Shading::Unlit
                               ? glm::mat3(1)
                               : m_lens.axesAt(glm::dvec2(pixel) + 0.5);
    for (const Glimpse& glimpse : glimpses)
        if (isLit)
            m_shades.push_back(m_shader.shade(glimpse, m_sight.outlooks().size()));
        else
            m_shades.push_back({.plain = glimpse.spot.isGround() && m_rig.world.hasUnseenGround()
                                             ? glm::vec3(0)
                                             : plainShadeOf(m_frame, m_rig.world, glimpse, axes)});

    // Each ray is developed by itself, or a bright edge would have steps.
    TracedPixel result{.pixelAngle = m_cone.spread};
    const float each = 1 / float(m_sight.outlooks().size());
    auto share = m_sight.shares().begin();
    glm::vec3 last(-1);
    glm::vec3 lastShown(0);
    for (size_t ray = 0; ray < m_sight.outlooks().size(); ++ray) {
        Outlook outlook = m_sight.outlooks()[ray];
        glm::vec3 light(0);
        glm::vec3 plain(0);
        for (; share != m_sight.shares().end() && share->ray == ray; ++share) {
            const Shade& shade = m_shades[share->glimpse];
            const RoughReflection& own = shade.reflection;
            light += share->weight * (shade.light + own.radiance * own.share);
            plain += share->weight * shade.plain;
            outlook = {outlook.sky * (1 - shade.shadow), outlook.plain * (1 - shade.shadow),
                       outlook.clear * (1 - shade.shadow)};
            // The first surface that has one is smoothed, with all of its like in this pixel.
            RoughReflection& sum = result.reflection;
            if (peakOf(own.share) > 0 &&
                (sum.roughness == 0 || (sum.part == own.part && glm::dot(sum.normal, own.normal) > 0.9F))) {
                const glm::vec3 weight = share->weight * own.share * each;
                sum = {glm::mix(sum.radiance, own.radiance, weight / glm::max(sum.share + weight, 1e-20F)),
                       sum.share + weight, own.normal, std::max(own.roughness, 1e-3F), own.part};
            }
        }
        light += outlook.sky * m_development.outdoors;
        if (light != last)
            lastShown = m_development.shown(last = light);
        result.radiance += light * each;
        result.shown += glm::vec4(lastShown + plain + outlook.plain, 1 - std::min(outlook.clear, 1.0F)) * each;
    }
    if (m_drawsOutlines)
        result.shown = glm::mix(result.shown, glm::vec4(0, 0, 0, 1),
                                RayOutlines(m_frame, m_rig.world, m_lens).inkAt(pixel, m_samples));
    return result;
}

float PixelTracer::depthAt(glm::ivec2 pixel) {
    look(pixel, 1);
    const auto direct = std::ranges::find(m_sight.glimpses(), 0, &Glimpse::turns);
    if (direct == m_sight.glimpses().end() || direct->spot.isGround())
        return 0;
    return float(m_frame.camera.depthOf(m_rig.world.geometry().toWorld(direct->spot.position)));
}

std::optional<Shade> PixelTracer::meter(glm::ivec2 pixel) {
    look(pixel, 1);
    const auto main = std::ranges::max_element(m_sight.glimpses(), {}, &Glimpse::weight);
    if (main == m_sight.glimpses().end())
        return std::nullopt;
    const Shade shade = m_shader.shade(*main, 1);
    const bool takesLight =
        main->spot.isGround() ? !m_rig.world.hasUnseenGround() : !m_rig.world.materials().of(main->spot.part).unlit;
    return takesLight ? std::optional(shade) : std::nullopt;
}

glm::vec4 withSmoothReflection(std::span<const TracedPixel> pixels, glm::ivec2 size, glm::ivec2 place,
                               const Development& development) {
    const auto at = [&](int x, int y) -> const TracedPixel& { return pixels[size_t(y) * size_t(size.x) + size_t(x)]; };
    const TracedPixel& pixel = at(place.x, place.y);
    const RoughReflection& own = pixel.reflection;
    if (own.roughness == 0)
        return pixel.shown;
    // It blurs by less than the roughness has already, so nothing is lost.
    const float lobe = squared(own.roughness);
    const float radius = std::clamp(0.4F * lobe / std::max(pixel.pixelAngle, 1e-4F), 1.5F, reflectionReach + 1.0F);
    const glm::ivec2 first = glm::max(place - reflectionReach, 0);
    const glm::ivec2 last = glm::min(place + reflectionReach, size - 1);
    glm::vec4 sum(0);
    for (int y = first.y; y <= last.y; ++y)
        for (int x = first.x; x <= last.x; ++x) {
            const RoughReflection& other = at(x, y).reflection;
            const float near = 1 - (squared(float(x - place.x)) + squared(float(y - place.y))) / squared(radius);
            if (near <= 0 || other.roughness == 0 || other.part != own.part ||
                std::abs(other.roughness - own.roughness) > 0.12F)
                continue;
            const glm::vec3 turn = other.normal - own.normal;
            sum += glm::vec4(other.radiance, 1) *
                   (near * std::max(1 - glm::dot(turn, turn) / squared(lobe + 0.03F), 0.0F));
        }
    const glm::vec3 smoothed = pixel.radiance + (glm::vec3(sum) / sum.w - own.radiance) * own.share;
    return glm::max(pixel.shown +
                        glm::vec4(development.shown(glm::max(smoothed, 0.0F)) - development.shown(pixel.radiance), 0),
                    0.0F);
}

} // namespace oriel::trace
