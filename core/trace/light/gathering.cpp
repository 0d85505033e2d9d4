// Some rays are spread over the hemisphere, and others are aimed at beacons. Light that both kinds can find is shared
// between them by Veach's power heuristic: each counts it by the square of its density of rays in that direction, over
// the sum of those squares. The shares add up to one, so the mean is right however well or badly the beacons are
// chosen.
#include "core/trace/light/gathering.h"

#include "core/scene/query/queries.h"
#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

class Gatherer {
public:
    Gatherer(const LightingRig& rig, const Gathering& place, const LightAt& lightAt)
        : m_rig(rig), m_place(place), m_lightAt(lightAt), m_spread(std::min(2 / std::sqrt(float(place.rays)), 0.2F)) {}

    Irradiance run() {
        spreadRays();
        uint32_t seed = m_place.seed;
        for (const Aims::Aim& aim : m_place.aims) {
            seed = scrambled(seed, 7);
            const int count = int(aim.rays + shareOf(seed));
            // Few rays come by chance, and stand for their mean number; many stand for themselves.
            const float standing = aim.rays < 1 ? aim.rays : float(count);
            for (int index = 0; index < count; ++index)
                aimRay(aim, index, count, standing, seed);
        }
        for (const NearLamp& lamp : m_place.lamps) {
            const auto [towards, strength] = lamp.beamTo(m_place.origin);
            if (const glm::vec3 light = strength * glm::dot(towards.direction, m_place.normal); peakOf(light) > 0)
                add(light * m_rig.world.transmittance(towards), towards.direction, 1);
        }
        if (const float aimed = luminanceOf(m_sum.aimed); aimed > 0)
            m_sum.aimedFrom /= aimed;
        if (const float total = luminanceOf(m_sum.total()); total > 0)
            m_sum.tilt = (m_sum.tilt - m_place.normal * glm::dot(m_sum.tilt, m_place.normal)) / total;
        return m_sum;
    }

private:
    /// Rays in a steradian, as are the densities below.
    float spreadDensity(glm::vec3 direction) const {
        return float(m_place.rays) * glm::dot(direction, m_place.normal) / pi;
    }

    static float windowDensity(const Aims::Aim& aim, glm::vec3 direction, float distance) {
        return aim.rays * squared(distance) /
               (aim.beacon->window->area * glm::dot(direction, aim.beacon->window->outward));
    }

    /// The sum of the squared densities of the windows that a ray crosses before it ends.
    float windowsAlong(glm::vec3 direction, float length) const {
        float sum = 0;
        for (const Aims::Aim& aim : m_place.aims)
            if (aim.beacon->kind == Beacon::Kind::Window)
                if (const float distance = aim.beacon->window->distanceAlong(m_place.origin, direction);
                    distance < length)
                    sum += squared(windowDensity(aim, direction, distance));
        return sum;
    }

    /// The squared densities of the spread rays and of those aimed at windows, which find any light in their direction.
    float blindRaysAlong(glm::vec3 direction, float length) const {
        return squared(spreadDensity(direction)) + windowsAlong(direction, length);
    }

    /// The squared densities of all patches of one sun at a point, whose surface is turned to the ray by `facing`.
    float patchesAt(const DistantLight& sun, glm::vec3 point, glm::vec3 normal, float distance, float facing) const {
        float sum = 0;
        for (const Aims::Aim& aim : m_place.aims)
            if (aim.beacon->sun == &sun && aim.beacon->window->outside().distanceAlong(
                                               point - aim.beacon->window->outward * 1e-5F, sun.towards) < endless)
                sum +=
                    squared(aim.rays * glm::dot(normal, sun.towards) / aim.beacon->area * squared(distance) / facing);
        return sum;
    }

    static float glowDensity(const Aims::Aim& aim, float distance, float facing) {
        return aim.rays * squared(distance) / (aim.beacon->area * facing);
    }

    /// From a surface that a ray has met, less the shares of patches and glows. `own` is from `blindRaysAlong`.
    glm::vec3 leaving(const Arrival& arrival, const Spot& spot, glm::vec3 direction, float own, uint32_t seed) const {
        const float facing = std::max(-glm::dot(spot.facing, direction), 1e-4F);

        glm::vec3 glow = arrival.matt.glow;
        if (const Beacon* beacon = peakOf(glow) > 0 ? m_rig.beacons->glowAt(spot) : nullptr)
            for (const Aims::Aim& aim : m_place.aims)
                if (aim.beacon == beacon)
                    glow *= own / (own + squared(glowDensity(aim, spot.distance, facing)));
        if (peakOf(arrival.matt.albedo) <= 0)
            return glow;
        glm::vec3 falling = m_lightAt(spot, direction, seed);
        const glm::vec3 point = spot.lifted(direction);
        for (const DistantLight& sun : m_rig.lamps.distant) {
            const float cosine = glm::dot(spot.facing, sun.towards);
            if (cosine <= 0)
                continue;
            const glm::vec3 through = m_rig.world.transmittance({point, sun.towards}, sun.isStoppedByCutAway);
            if (peakOf(through) > 0)
                falling += sun.strength * through *
                           (cosine * own / (own + patchesAt(sun, point, spot.facing, spot.distance, facing)));
        }
        return glow + arrival.matt.albedo * falling;
    }

    void add(glm::vec3 light, glm::vec3 direction, float aimedShare) {
        const float luminance = luminanceOf(light);
        m_sum.ambient += light * (1 - aimedShare);
        m_sum.aimed += light * aimedShare;
        m_sum.aimedFrom += direction * (luminance * aimedShare);
        m_sum.tilt += direction * (luminance / std::max(glm::dot(direction, m_place.normal), 0.15F));
    }

    void spreadRays() {
        const glm::mat3 axes = axesAround(m_place.normal);
        const glm::vec2 shift = randomPoint(m_place.seed);
        const float each = 1 / float(m_place.rays);
        // The sky is known exactly where nothing is in its way. So the rays' sum of it is corrected by the error that
        // they would have made there, which leaves no noise in the open.
        glm::vec3 skySeen(0);
        glm::vec3 skyWhole(0);
        glm::vec3 evenTilt(0);
        for (int index = 0; index < m_place.rays; ++index) {
            const glm::vec3 local = onHemisphere(latticePoint(index, m_place.rays, shift));
            const glm::vec3 direction = axes * local;
            const Arrival arrival = m_rig.world.follow({m_place.origin, direction}, m_spread);
            const float spread = squared(float(m_place.rays) * local.z / pi);
            const float blind = spread + windowsAlong(direction, arrival.spot ? arrival.spot->distance : endless);
            const float share = spread / blind;
            const glm::vec3 sky =
                m_place.rays > 1 || !arrival.spot ? m_rig.sky.blurred(direction) * each : glm::vec3(0);
            const glm::vec3 light = arrival.through * share *
                                    (arrival.spot ? each * leaving(arrival, *arrival.spot, direction, blind,
                                                                   scrambled(m_place.seed, uint32_t(index)))
                                                  : sky);
            const bool isGlow = peakOf(arrival.matt.glow) > 0 && arrival.spot && m_rig.beacons->glowAt(*arrival.spot);
            add(light, direction, share < 1 || isGlow ? 1 : 0);
            skyWhole += sky;
            skySeen += arrival.spot || share < 1 ? glm::vec3(0) : light;
            evenTilt += direction * (each / std::max(local.z, 0.15F));
        }
        if (m_place.rays > 1 && peakOf(skySeen) > 0)
            m_sum.ambient +=
                skySeen *
                (glm::clamp(m_rig.sky.onOpenPaper(m_place.normal) / glm::max(skyWhole, 1e-20F), 0.5F, 2.0F) - 1.0F);
        m_sum.tilt -= evenTilt * luminanceOf(m_sum.total());
    }

    void aimRay(const Aims::Aim& aim, int index, int count, float standing, uint32_t seed) {
        const Beacon& beacon = *aim.beacon;
        const glm::vec2 square = latticePoint(index, count, randomPoint(seed));
        std::optional<Spot> glowing;
        const Beacon::Landing* landing = nullptr;
        if (beacon.kind == Beacon::Kind::Glow)
            glowing = m_rig.beacons->spotOn(beacon, square, m_place.origin);
        // Neighbours take the same landings, so what error there is does not vary between them.
        else if (beacon.kind == Beacon::Kind::SunPatch)
            landing =
                &beacon
                     .landings[(count < 8 ? scrambled(seed, uint32_t(index)) : size_t(index)) % beacon.landings.size()];
        const glm::vec3 way =
            (glowing ? glowing->position : (landing ? landing->position : beacon.window->at(square))) - m_place.origin;
        const float distance = glm::length(way);
        const glm::vec3 direction = way / distance;
        const float cosine = glm::dot(direction, m_place.normal);
        const float facing =
            -glm::dot(direction, glowing ? glowing->facing : (landing ? landing->normal : beacon.axis));
        if (!(cosine > 0 && facing > 1e-4F))
            return;
        const float weight = cosine / pi * aim.rays / standing;
        const RaySpan ray{m_place.origin, direction, 0, distance - 8e-6F / std::max(facing, 0.05F)};

        if (glowing) {
            if (isCutAway(m_rig.world.geometry().stage(), m_rig.world.geometry().toWorld(glowing->position)))
                return;
            const float density = glowDensity(aim, distance, facing);
            const glm::vec3 glow = m_rig.world.materials().mattAt(*glowing, std::sqrt(beacon.area / float(count))).glow;
            if (peakOf(glow) > 0)
                add(glow * m_rig.world.transmittance(ray) *
                        (weight * density / (squared(density) + blindRaysAlong(direction, distance))),
                    direction, 1);
        } else if (landing) {
            const float density =
                aim.rays * glm::dot(landing->normal, beacon.sun->towards) / beacon.area * squared(distance) / facing;
            const float all = std::max(patchesAt(*beacon.sun, landing->position, landing->normal, distance, facing),
                                       squared(density));
            add(landing->radiance * m_rig.world.transmittance(ray) *
                    (weight * density / (all + blindRaysAlong(direction, distance))),
                direction, 0);
        } else {
            const Arrival arrival = m_rig.world.follow({m_place.origin, direction}, m_spread);
            const float length = arrival.spot ? arrival.spot->distance : endless;
            if (length <= distance)
                return;
            const float density = windowDensity(aim, direction, distance);
            const float blind = std::max(blindRaysAlong(direction, length), squared(density));
            const glm::vec3 light =
                arrival.spot ? leaving(arrival, *arrival.spot, direction, blind, scrambled(seed, uint32_t(index)))
                             : m_rig.sky.blurred(direction);
            add(light * arrival.through * (weight * density / blind), direction, 1);
        }
    }

    const LightingRig& m_rig;
    const Gathering& m_place;
    const LightAt& m_lightAt;
    float m_spread; ///< Radians between rays.
    Irradiance m_sum;
};

} // namespace

Irradiance gather(const LightingRig& rig, const Gathering& place, const LightAt& lightAt) {
    return Gatherer(rig, place, lightAt).run();
}

glm::vec3 gatherByPaths(const LightingRig& rig, const Gathering& place) {
    // A path ends by chance as it fades, and those that go on count for more. Even between white walls it must end.
    constexpr int mostBounces = 100;
    constexpr float mostSurvival = 0.93F;
    Aims aims = place.aims;
    for (Aims::Aim& aim : std::span(aims.entries).first(aims.count))
        aim.rays /= float(place.rays);
    const std::span<const NearLamp> lamps = rig.lamps.near;
    int bounces = 0;
    int budget = 0;
    LightAt onward;
    onward = [&](const Spot& spot, glm::vec3 direction, uint32_t seed) {
        const float survival =
            bounces < 1
                ? 1
                : std::clamp(luminanceOf(rig.world.materials().mattAt(spot, 1).albedo) + 0.05F, 0.1F, mostSurvival);
        if (shareOf(scrambled(seed, 3)) >= survival || --budget < 0)
            return glm::vec3(0);
        const glm::vec3 origin = spot.lifted(direction);
        // A ray that has left through a window would branch again at each bounce.
        const bool isOutdoors = std::ranges::any_of(aims, [&](const Aims::Aim& aim) {
            return aim.beacon->kind == Beacon::Kind::Window &&
                   aim.beacon->window->outside().distanceAlong(origin - direction * spot.distance, direction) <
                       spot.distance;
        });
        ++bounces;
        glm::vec3 light = gather(rig, {origin, spot.facing, isOutdoors ? Aims() : aims, 1, seed}, onward).total();
        --bounces;
        if (!lamps.empty()) {
            const auto [towards, strength] = lamps[scrambled(seed, 4) % lamps.size()].beamTo(origin);
            if (const glm::vec3 falling = strength * glm::dot(towards.direction, spot.facing); peakOf(falling) > 0)
                light += falling * rig.world.transmittance(towards) * float(lamps.size());
        }
        return light / survival;
    };
    return gather(rig, place,
                  [&](const Spot& spot, glm::vec3 direction, uint32_t seed) {
                      budget = mostBounces;
                      return onward(spot, direction, seed);
                  })
        .total();
}

} // namespace oriel::trace
