#include "core/trace/picture/metering.h"

#include "core/scene/query/queries.h"
#include "core/trace/picture/pixel_tracer.h"
#include "core/trace/sampling.h"

#include <tbb/parallel_for.h>

namespace oriel::trace {
namespace {

// What white paper comes to, in the light that is usual in the picture.
constexpr float indoorWhite = 0.9F;
constexpr float outdoorWhite = 1.5F;
constexpr float mostGain = 4096;

/// The share of the sky that something hides from the camera, a pane too. A white room with large windows is nearly as
/// bright as the open, and only this tells that it is a room.
float roofedShare(const Frame& frame) {
    constexpr int rays = 64;
    if (frame.camera.projection->traits().hasScale())
        return 0;
    int hidden = 0;
    for (int ray = 0; ray < rays; ++ray) {
        // A spiral by the golden angle covers the hemisphere evenly.
        const double height = (ray + 0.5) / rays;
        const glm::dvec2 level =
            std::sqrt(1 - height * height) * glm::dvec2(std::cos(2.39996 * ray), std::sin(2.39996 * ray));
        const glm::dvec3 direction = worldFromLevel(frame.stage->upAxis()) * glm::dvec3(level.x, height, level.y);
        const auto hit = castRay(*frame.stage,
                                 {.origin = frame.camera.placement.location, .direction = direction, .asDrawn = false});
        hidden += hit && !isCutAway(*frame.stage, hit->point) ? 1 : 0;
    }
    return float(hidden) / rays;
}

bool balancesWhite(const Look& look, Output output) {
    return look.balancesWhite.value_or(look.hasAutomaticExposure() && isToneMapped(output));
}

} // namespace

bool Meter::isNeededFor(const Look& look, Output output) {
    return isToneMapped(output) ? look.hasAutomaticExposure() || balancesWhite(look, output)
                                : output == Output::Linear && balancesWhite(look, output);
}

void Meter::add(const Frame& frame, const LightingRig& rig, LightCache& cache, Watch& watch) {
    constexpr int side = 40;
    Frame whole = frame;
    whole.camera.viewport = {};
    const Development plain;
    std::vector<std::vector<Reading>> rows(side);
    const bool isSphere = frame.camera.projection->traits().sphereSpan.has_value();
    tbb::parallel_for(tbb::blocked_range(0, side, 4), [&](const tbb::blocked_range<int>& some) {
        PixelTracer tracer(whole, rig, cache, plain, middleEye, glm::ivec2(4 * side), 1);
        for (int row = some.begin(); row < some.end(); ++row)
            for (int column = 0; column < side; ++column) {
                watch.check();
                // A panorama's poles are stretched, and count as little as they are.
                const float area = isSphere ? std::sin(pi * (float(row) + 0.5F) / side) : 1;
                if (const auto shade = tracer.meter(4 * glm::ivec2(column, row) + 2);
                    shade && shade->beyondWindows < 0.5F)
                    rows[size_t(row)].push_back(
                        {shade->irradiance,
                         luminanceOf(shade->light + shade->reflection.radiance * shade->reflection.share),
                         shade->enclosure, area});
            }
    });
    for (const std::vector<Reading>& row : rows)
        for (const Reading& reading : row)
            if (luminanceOf(reading.irradiance) * mostGain > 0.05F || reading.luminance * mostGain > 1)
                m_readings.push_back(reading);
            else
                ++m_darkCount;
    m_roofedShare = std::min(m_roofedShare, roofedShare(frame));
    const glm::vec3 up = rig.world.up();
    glm::vec3 outdoors = rig.sky.onOpenPaper(up);
    for (const DistantLight& sun : rig.sky.suns())
        outdoors += sun.strength * std::max(glm::dot(sun.towards, up), 0.6F); // A low sun lights walls.
    m_outdoors = std::max(m_outdoors, luminanceOf(outdoors));
}

bool Meter::isDark() const {
    return m_darkCount > 10 * m_readings.size();
}

float Meter::meanBetween(float low, float high, float (*valueOf)(const Reading&)) const {
    std::vector<Reading> sorted = m_readings;
    std::ranges::stable_sort(sorted, {}, valueOf);
    double whole = 0;
    for (const Reading& reading : sorted)
        whole += reading.area;
    double before = 0;
    double sum = 0;
    for (const Reading& reading : sorted) {
        const double within = std::min(before + reading.area, high * whole) - std::max(before, low * whole);
        sum += std::max(within, 0.0) * std::log(std::max(valueOf(reading), 1e-20F));
        before += reading.area;
    }
    return float(std::exp(sum / (whole * (high - low))));
}

/// Gains that leave the light's mean colour nearly white; a little of its warmth stays.
glm::vec3 Meter::balance() const {
    glm::vec3 colour(0);
    for (const Reading& reading : m_readings)
        colour += (reading.irradiance + 1e-20F) / (luminanceOf(reading.irradiance) + 1e-20F) * reading.area;
    const glm::vec3 gains =
        glm::clamp(glm::pow(luminanceOf(colour) / glm::max(colour, 1e-6F), glm::vec3(0.85F)), 0.55F, 2.0F);
    return gains * luminanceOf(colour) / luminanceOf(colour * gains);
}

Development Meter::developmentFor(const Look& look, Output output) const {
    Development development{.toneMapping = isToneMapped(output) ? look.toneMapping : ToneMapping::Off};
    development.gain *= float(std::exp2(look.exposure));
    if (m_readings.empty() || isDark())
        return development;
    const float usual =
        meanBetween(0.35F, 0.9F, [](const Reading& reading) { return luminanceOf(reading.irradiance); });
    // In the open, the colour of a sunset is the picture's subject.
    const float indoors = std::max(
        glm::smoothstep(0.8F, 0.95F, m_roofedShare),
        glm::smoothstep(1.2F, 2.5F, meanBetween(0.3F, 0.7F, [](const Reading& reading) { return reading.enclosure; })));
    const glm::vec3 white =
        balancesWhite(look, output) ? glm::pow(balance(), glm::vec3(look.balancesWhite ? 1 : indoors)) : glm::vec3(1);
    development.gain *= white;
    if (!look.hasAutomaticExposure() || !isToneMapped(output))
        return development;

    // Dark furnishings get up to one and a half stops more.
    constexpr float middleGrey = 0.3F;
    const float seen =
        meanBetween(0.15F, 0.8F, [](const Reading& reading) { return reading.luminance; }) * indoorWhite / usual;
    const float forRoom = indoorWhite / usual * std::clamp(std::pow(middleGrey / seen, 0.8F), 1.0F, 2.8F);
    // Against the light, the shade is brightened only so far as the sunlit surroundings allow.
    const float forOpenAir = outdoorWhite / std::max(usual, 0.6F * m_outdoors);
    const float exposure = std::min(std::pow(forRoom, indoors) * std::pow(forOpenAir, 1 - indoors), mostGain);
    development.gain *= exposure;
    development.usualLight = std::max(usual * exposure, 0.5F);
    development.adapts = look.toneMapping != ToneMapping::Off;
    development.balancesLocally = balancesWhite(look, output) && indoors > 0.5F;
    constexpr float streetWhite = 2.2F; // The street looks brighter than the room, but is all there.
    if (development.adapts)
        development.outdoors =
            glm::pow(std::min(streetWhite / std::max(m_outdoors * exposure, 1e-20F), 1.0F) / white, glm::vec3(indoors));
    return development;
}

} // namespace oriel::trace
