#include "core/trace/picture/shader.h"

#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

/// A square picture's side in cells, at most; so a larger picture needs no more memory, and hardly more light.
constexpr double mostCellsAcross = 480;
constexpr double fewestCellsAcross = 60;

} // namespace

Shader::Shader(const Frame& frame, const LightingRig& rig, LightCache& cache, const Development& development,
               glm::dvec2 uncroppedSize)
    : m_rig(rig), m_cache(cache), m_development(development),
      m_finestPixels(float(std::max(std::sqrt(uncroppedSize.x * uncroppedSize.y) / mostCellsAcross, 3.0)) *
                     std::array{2.0F, 1.0F, 0.7F}.at(size_t(frame.look.traceQuality))),
      m_coarsestOverFinest(float(std::max(
          std::min(std::sqrt(uncroppedSize.x * uncroppedSize.y), 3 * mostCellsAcross) / 3 / fewestCellsAcross, 2.5))),
      m_effort(std::array{0.5F, 1.0F, 3.0F}.at(size_t(frame.look.traceQuality))) {}

void Shader::startPixel(glm::ivec2 pixel) {
    // Neighbours' shifts differ as much as they can, so their errors cancel for the eye and for the filter.
    m_dither = {shareOf(uint32_t(pixel.x) * 0xC13FA9A9U + uint32_t(pixel.y) * 0x91E10DA6U),
                shareOf(uint32_t(pixel.x) * 0x6A09E667U + uint32_t(pixel.y) * 0xBB67AE85U)};
    m_seed = scrambled(uint32_t(pixel.x), uint32_t(pixel.y));
    m_lits.clear();
    m_beams.clear();
}

// A smooth surface of flat triangles would shade itself in steps where light grazes it. So there the ray starts from
// where the smooth surface would be (Hanika, "Hacking the Shadow Terminator").
glm::vec3 Shader::originFor(const Glimpse& glimpse, int index, glm::vec3 towards) const {
    const glm::vec3 origin = glimpse.origins[size_t(index % std::min(glimpse.count, int(glimpse.origins.size())))];
    const Spot& spot = glimpse.spot;
    const float grazing = 1 - glm::dot(spot.facing, towards) / 0.3F;
    const Geometry& geometry = m_rig.world.geometry();
    if (grazing <= 0 || spot.isGround() || glm::dot(geometry.smoothNormalAt(spot), spot.facing) > 0.999999F)
        return origin;
    const Triangle corners = geometry.parts()[spot.part].cornersOf(spot.triangle);
    const glm::vec3 weights(1 - spot.weights.x - spot.weights.y, spot.weights);
    float bulge = 0;
    for (int corner = 0; corner < 3; ++corner) {
        Spot vertex = spot;
        vertex.weights = {corner == 1, corner == 2};
        bulge += weights[corner] *
                 std::max(glm::dot(corners[size_t(corner)] - spot.position, geometry.smoothNormalAt(vertex)), 0.0F);
    }
    return origin + spot.facing * (bulge * std::min(grazing, 1.0F));
}

glm::vec3 Shader::shadowOf(const Glimpse& glimpse, const DistantLight& light) const {
    const glm::mat3 axes = axesAround(light.towards);
    const auto through = [&](int index, glm::vec2 square) {
        const glm::vec3 towards = glm::normalize(axes * glm::vec3(light.radius * onDisc(square), 1));
        return m_rig.world.transmittance({originFor(glimpse, index, light.towards), towards}, light.isStoppedByCutAway);
    };
    // Where the light's middle and rim agree, the pixel is in no penumbra.
    constexpr int probes = 4;
    const glm::vec3 middle = through(0, glm::vec2(0));
    bool isEven = true;
    for (int index = 1; index < probes && isEven && m_share > 0.1F; ++index)
        isEven = peakOf(glm::abs(through(index, {0.9F, m_dither.x + float(index) / (probes - 1)}) - middle)) < 0.01F;
    if (isEven)
        return middle;
    const int count = int(32 * m_effort * std::sqrt(m_share));
    glm::vec3 sum(0);
    for (int index = 0; index < count; ++index)
        sum += through(index, latticePoint(index, count, m_dither));
    return sum / float(count);
}

glm::vec3 Shader::shadowOf(const Glimpse& glimpse, const NearLamp& lamp) const {
    const int count = std::min(glimpse.count, 2);
    glm::vec3 sum(0);
    for (int index = 0; index < count; ++index)
        sum += m_rig.world.transmittance(
            lamp.beamTo(originFor(glimpse, 3 * index, lamp.beamTo(glimpse.spot.position).towards.direction)).towards);
    return sum / float(count);
}

/// From 0 within a window's reveal to 1 well outside.
float Shader::beyondWindows(glm::vec3 from, glm::vec3 direction, float distance) const {
    float beyond = 0;
    for (const Window& window : m_rig.beacons.value().windows())
        if (const float crossing = window.distanceAlong(from, direction); crossing < distance) {
            const float depth =
                ((distance - crossing) * glm::dot(direction, window.outward) - window.depth) / std::sqrt(window.area);
            beyond = std::max(beyond, glm::smoothstep(0.0F, 0.08F, depth));
        }
    return beyond;
}

const Shader::Lit& Shader::litAt(const Glimpse& glimpse, const Optics& optics) {
    const Spot& spot = glimpse.spot;
    const glm::vec3 normal = optics.gloss.normal;
    for (const Lit& lit : m_lits) {
        const Glimpse& other = *lit.glimpse;
        const glm::vec3 way = spot.position - other.spot.position;
        if (other.weight >= glimpse.weight / 2 && glm::dot(lit.normal, normal) > 0.96F &&
            glm::dot(other.spot.facing, spot.facing) > 0.9F && glm::length(way) < 4 * glimpse.width &&
            std::abs(glm::dot(way, spot.facing)) < glimpse.width / 3)
            return lit;
    }
    // What counts little, such as a reflection in a pane, can do with coarser light.
    const float foreshortening =
        std::clamp(-1.2F * glm::dot(glimpse.direction, m_rig.world.geometry().smoothNormalAt(spot)), 0.1F, 1.0F);
    const float finest =
        m_finestPixels * glimpse.width / std::sqrt(std::clamp(2 * glimpse.weight, 0.04F, 1.0F) * foreshortening);
    const float beyond = beyondWindows(glimpse.from, glimpse.direction, spot.distance);
    m_lits.push_back({&glimpse, normal,
                      m_cache.at(spot, spot.lifted(glimpse.direction), normal, {finest, m_coarsestOverFinest * finest}),
                      beyond, m_beams.size()});
    const auto reaches = [&](glm::vec3 towards) {
        return glm::dot(towards, normal) > -0.2F && glm::dot(towards, spot.facing) > -0.2F;
    };
    for (const DistantLight& light : m_rig.lamps.distant)
        m_beams.push_back({light.towards,
                           reaches(light.towards) && glm::dot(light.towards, normal) > 0
                               ? light.strength * shadowOf(glimpse, light)
                               : glm::vec3(0),
                           squared(light.radius) / 2, true});
    for (const NearLamp& lamp : m_rig.lamps.sharp()) {
        const auto [towards, strength] = lamp.beamTo(spot.position);
        m_beams.push_back(
            {towards.direction,
             peakOf(strength) > 0 && reaches(towards.direction) ? strength * shadowOf(glimpse, lamp) : glm::vec3(0), 0,
             false});
    }
    return m_lits.back();
}

/// `cachedShare` of what beacons would find is left to the cache, which has no noise.
glm::vec3 Shader::reflectedBy(const Glimpse& glimpse, const Gloss& gloss, int rays, float cachedShare) {
    const glm::vec3 origin = glimpse.spot.lifted(glimpse.direction);
    const float spread = squared(gloss.roughness) / 2;
    const Beacons& beacons = m_rig.beacons.value();
    glm::vec3 sum(0);
    for (int index = 0; index < rays; ++index) {
        glm::vec3 direction = gloss.sampled(-glimpse.direction, latticePoint(index, rays, m_dither));
        direction -= glimpse.spot.facing * (2 * std::min(glm::dot(direction, glimpse.spot.facing), 0.0F));
        const Arrival arrival = m_rig.world.follow({origin, direction}, spread);
        const float distance = arrival.spot ? arrival.spot->distance : endless;
        const bool isOutdoors = cachedShare > 0 && std::ranges::any_of(beacons.windows(), [&](const Window& window) {
                                    return window.distanceAlong(origin, direction) < distance;
                                });
        if (isOutdoors && cachedShare >= 1)
            continue;
        glm::vec3 light = gloss.roughness < 0.3F ? m_rig.sky.sharp(direction) : m_rig.sky.blurred(direction);
        if (const auto& spot = arrival.spot) {
            glm::vec3 falling =
                m_cache.roughlyAt(*spot, direction, std::max(6 * m_finestPixels * glimpse.width, 0.15F * distance),
                                  scrambled(m_seed, uint32_t(index)));
            for (const DistantLight& sun : m_rig.lamps.distant)
                if (const float cosine = glm::dot(spot->facing, sun.towards); cosine > 0)
                    falling +=
                        sun.strength * cosine *
                        m_rig.world.transmittance({spot->lifted(direction), sun.towards}, sun.isStoppedByCutAway);
            light = arrival.matt.albedo * falling + arrival.matt.glow * (beacons.glowAt(*spot) ? 1 - cachedShare : 1);
        }
        sum += light * arrival.through * (isOutdoors ? 1 - cachedShare : 1);
    }
    return sum / float(rays);
}

// A narrow lobe is found by rays. A wide one would be noisy so, and is made from what the cache knows: the light from
// windows and glows as one blurred lamp, and the rest as even. Metals always take rays, as they have no other colour.
void Shader::addReflection(Shade& shade, const Glimpse& glimpse, const Gloss& gloss, float under,
                           const Irradiance& cached, glm::vec3 gain) {
    if (gloss.atRim == 0 || (glimpse.isMirrorSeen && gloss.roughness <= Materials::mirrorRoughness))
        return;
    const glm::vec3 eye = -glimpse.direction;
    const glm::vec3 share = gloss.shareTowards(eye);
    const float metallic = glm::smoothstep(0.1F, 0.4F, peakOf(gloss.headOn));
    const float tracedShare =
        glimpse.weight * peakOf(share) < 0.005F
            ? 0
            : std::max(1 - glm::smoothstep(0.4F, Materials::mattRoughness, gloss.roughness), metallic);
    const float cachedShare = std::max(glm::smoothstep(0.25F, 0.45F, gloss.roughness), 1 - tracedShare);

    const float focus = std::min(glm::length(cached.aimedFrom), 1.0F);
    const glm::vec3 towards = unitOr(cached.aimedFrom, gloss.normal);
    const glm::vec3 asLamp =
        gloss.responseTo(towards, eye, 2 * (1 - focus)) / std::max(glm::dot(towards, gloss.normal), 0.15F);
    shade.light += gain * under *
                   (cached.aimed * glm::mix(share, asLamp, glm::smoothstep(0.75F, 0.95F, focus)) * cachedShare +
                    cached.ambient * share * (1 - tracedShare));
    if (tracedShare <= 0)
        return;
    const int rays = int(std::ceil(glm::mix(4.0F, 16.0F, metallic) * m_effort * m_share));
    const RoughReflection own{reflectedBy(glimpse, gloss, rays, cachedShare), gain * share * (under * tracedShare),
                              gloss.normal, gloss.roughness, glimpse.spot.part};
    shade.light += shade.reflection.radiance * shade.reflection.share;
    shade.reflection = own;
}

Shade Shader::shade(const Glimpse& glimpse, size_t rays) {
    m_share = glimpse.weight * float(glimpse.count) / float(rays);
    // The glimpses of one pixel must not all send the same rays.
    m_dither = glm::fract(m_dither + glm::vec2(0.618034F, 0.381966F * 0.7F));
    const Optics optics = m_rig.world.materials().opticsAt(glimpse.spot, {glimpse.direction, glimpse.width});
    if (optics.isUnlit)
        return {.plain = optics.colour};
    const Lit& lit = litAt(glimpse, optics);
    const glm::vec3 eye = -glimpse.direction;
    const glm::vec3 gain = m_development.localGain(lit.cached.total(), lit.beyondWindows);
    Shade shade{.irradiance = lit.cached.total(), .beyondWindows = lit.beyondWindows};
    // An occlusion map mostly holds what the rays find anyway, so it counts by half.
    const float openness = (1 + optics.openness) / 2;
    shade.light = (lit.cached.total() * optics.scatteredTowards(eye) * openness + optics.glow) * gain;
    for (const Beam& beam :
         std::span(m_beams).subspan(lit.firstBeam, m_rig.lamps.distant.size() + m_rig.lamps.sharp().size()))
        if (peakOf(beam.strength) > 0) {
            shade.light += beam.strength * optics.responseTo(beam.towards, eye, beam.blur) *
                           (beam.isDistant ? m_development.sunGain(lit.beyondWindows) : gain);
            shade.irradiance += beam.strength * std::max(glm::dot(beam.towards, optics.gloss.normal), 0.0F);
        }
    const glm::vec3 inTheOpen = m_rig.sky.onOpenPaper(glimpse.spot.facing);
    shade.enclosure =
        std::abs(std::log2((luminanceOf(lit.cached.total()) + 1e-10F) / (luminanceOf(inTheOpen) + 1e-10F)));
    if (glimpse.spot.isGround() && m_rig.world.hasUnseenGround())
        return {.shadow =
                    0.8F *
                    std::max(1 - luminanceOf(shade.irradiance) /
                                     std::max(luminanceOf(inTheOpen + m_rig.sky.sunsOnOpenPaper(glimpse.spot.facing)),
                                              1e-20F),
                             0.0F)};
    addReflection(shade, glimpse, optics.coat, openness, lit.cached, gain);
    addReflection(shade, glimpse, optics.gloss, openness * optics.underCoat(eye), lit.cached, gain);
    return shade;
}

} // namespace oriel::trace
