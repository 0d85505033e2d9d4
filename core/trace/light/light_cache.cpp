// Like Ward's irradiance cache, it gathers densely where other surfaces are near, and sparsely in the open. But his
// records lie wherever a pixel first wanted one, and these on lattices. Values are mixed within a lattice by a
// quadratic B-spline, and between lattices by shares that change smoothly, so that no cell shows.
#include "core/trace/light/light_cache.h"

#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

constexpr int finestLevel = -17; // Cells stay a few slacks wide.
constexpr int lastTier = 2;
/// Spread and aimed rays of a site, by tier.
constexpr std::array<glm::vec2, lastTier + 1> raysOfTier = {{{208, 176}, {48, 32}, {32, 32}}};

/// Without the library call that `floor` is on a plain x86-64. It must lie within an int's range.
float floorOf(float number) {
    const auto whole = float(int(number));
    return whole > number ? whole - 1 : whole;
}

glm::vec2 floorOf(glm::vec2 place) {
    return {floorOf(place.x), floorOf(place.y)};
}

/// Where a surface's plane meets the lines of a lattice.
class PlaneOnLattice {
public:
    PlaneOnLattice(const Lattice& lattice, glm::vec3 point, glm::vec3 normal) : m_place(lattice.placeOf(point)) {
        const glm::vec3 own = lattice.turned(normal);
        m_slope = -glm::vec2(own) / own.z;
    }

    glm::vec2 place() const { return m_place; }
    glm::ivec3 onLine(glm::vec2 line) const {
        return {line, floorOf((m_place.z + glm::dot(line - place(), m_slope)) * Lattice::slabs)};
    }

private:
    glm::vec3 m_place;
    glm::vec2 m_slope{0};
};

/// The whole part of a positive number's logarithm to base 2.
int doublingsOf(float number) {
    return int(std::bit_cast<uint32_t>(number) >> 23) - 127;
}

/// Cells are not so small there that floats could not count them.
int finestLevelAt(glm::vec3 point) {
    return std::max(finestLevel, doublingsOf(std::max(peakOf(glm::abs(point)), 1.0F)) + finestLevel);
}

} // namespace

struct LightCache::Reader::Query {
    const Spot& spot;
    glm::vec3 origin;
    glm::vec3 smooth;
    glm::vec3 bumped;
};

struct LightCache::Reader::Blend {
    Irradiance sum;
    float weight = 0;  ///< 1 if every site served.
    float squares = 0; ///< Of the sites' luminances, weighted.

    /// Their standard deviation, over their mean.
    float contrast() const {
        return std::sqrt(std::max(squares * weight / (squared(luminanceOf(sum.total())) + 1e-37F) - 1, 0.0F));
    }
};

LightCache::LightCache(const LightingRig& rig, TraceQuality quality)
    : m_rig(rig), m_effort(std::array{0.4F, 1.0F, 3.0F}.at(size_t(quality))) {
    const Geometry& geometry = rig.world.geometry();
    m_roughCell =
        float(std::min(0.24 / geometry.stage().metresPerUnit(), geometry.stage().size() / 40) / geometry.unit());
}

StoredSite* LightCache::Reader::siteAt(const Lattice& lattice, glm::ivec3 lineAndSlab, int tier) {
    const SiteKey key = SiteKey::inSlab(lattice, lineAndSlab, tier);
    return m_recent.get(key, [&]() -> StoredSite* {
        const auto spot = spotNear(m_rig.world, lattice, lineAndSlab);
        if (!spot)
            return nullptr;
        // On a curved surface, several slabs lead to one site.
        const uint32_t seed = scrambled(scrambled(uint32_t(key.line.x), uint32_t(key.line.y)), key.kind);
        return m_cache.m_store.siteFor(spot->isGround() ? key.onTriangle(Spot::groundPart - 1, key.slabOrTriangle)
                                                        : key.onTriangle(spot->part, spot->triangle),
                                       seed, [&] { return Site::on(m_rig.world, lattice, *spot, seed, tier == 0); });
    });
}

LightAt LightCache::Reader::lookingUp(int tier, float cell) {
    // A cell may be about as wide as the gap between the rays that reach it. Levels are mixed by chance, so that no
    // step shows between them.
    return [this, tier, cell](const Spot& spot, glm::vec3 direction, uint32_t seed) {
        const float wanted = std::max(cell, spot.distance * (tier == 1 ? 0.08F : 0.15F)) * (1 + shareOf(seed << 22));
        return roughlyAt(spot, direction, wanted, seed, tier);
    };
}

Irradiance LightCache::Reader::lightOf(StoredSite& stored, const Lattice& lattice, int tier) {
    return stored.light([&] {
        const Site& site = stored.site;

        const glm::vec2 rays =
            raysOfTier.at(size_t(tier)) * m_cache.m_effort * (tier == 0 ? glm::mix(1.0F, 0.3F, site.intricacy) : 1);
        Gathering place{site.position, site.normal, {},
                        int(rays.x),   stored.seed, tier == 0 ? m_rig.lamps.soft() : m_rig.lamps.near};
        if (tier < lastTier) {
            place.aims = m_rig.beacons->aimsFrom(site.position, site.normal, rays.y);
            return gatherEvenly(m_rig, place, lookingUp(tier + 1, lattice.cell() * (1 + 2 * site.intricacy)),
                                tier == 0 ? 0.28F * rays.x : 0);
        }
        // The paths roam the room, and so aim at what is seen from within it.
        const float lift = std::min(site.clearance, lattice.cell());
        const bool isRoomy = m_rig.world.isOpenBetween(site.position, site.position + site.facing * lift);
        place.aims = m_rig.beacons->aimsFrom(site.position + site.facing * (isRoomy ? lift : 0), glm::vec3(0), rays.y);
        return Irradiance{gatherByPaths(m_rig, place)};
    });
}

glm::vec3 LightCache::Reader::roughlyAt(const Spot& spot, glm::vec3 direction, float cell, uint32_t seed, int tier) {
    if (spot.isGround() && peakOf(glm::abs(spot.position)) > 2)
        return m_rig.sky.onOpenPaper(spot.facing);
    const glm::vec3 origin = spot.lifted(direction);
    const glm::vec3 size = glm::abs(spot.facing);
    const int axis = size.x == peakOf(size) ? 0 : (size.y == peakOf(size) ? 1 : 2);
    const int wanted =
        std::max(doublingsOf(std::max(cell, m_cache.m_roughCell * (tier == 1 ? 1 : 4))), finestLevelAt(origin) + 3);
    for (int level = wanted; level > wanted - (tier == 1 ? 3 : 2); --level) {
        const Lattice lattice{level, axis, spot.facing[axis] < 0};
        const PlaneOnLattice plane(lattice, spot.position, spot.facing);
        // One of the four lines around, each as likely as it would weigh in a mix; else any other of them.
        const glm::vec2 low = floorOf(plane.place());
        const glm::ivec2 chosen = glm::greaterThan(plane.place() - low, glm::vec2(shareOf(seed), shareOf(seed << 11)));
        for (int other = 0; other < 4; ++other)
            if (StoredSite* stored = siteAt(
                    lattice, plane.onLine(low + glm::vec2(chosen.x ^ (other & 1), chosen.y ^ (other >> 1))), tier))
                if (glm::dot(stored->site.facing, spot.facing) > 0.5F &&
                    stored->site.reaches(m_rig.world, spot, origin, 1e-3F))
                    return lightOf(*stored, lattice, tier).total();
    }
    return gatherByPaths(m_rig, {origin, spot.facing, {}, 1, seed, m_rig.lamps.sharp()});
}

/// From 0 to 1.
float LightCache::Reader::needForFiner(const Query& query, const Lattice& lattice) {
    const PlaneOnLattice plane(lattice, query.spot.position, query.smooth);
    const glm::vec2 low = floorOf(plane.place());
    float need = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec2 line = low + glm::vec2(corner & 1, corner >> 1);
        const glm::vec2 weights = 1.0F - glm::abs(line - plane.place());
        const StoredSite* stored = siteAt(lattice, plane.onLine(line), 0);
        const float own = stored ? std::max((stored->site.crowding - 0.05F) / 0.05F,
                                            (0.97F - glm::dot(stored->site.normal, query.smooth)) / 0.06F)
                                 : 1;
        need += std::clamp(own, -0.2F, 1.5F) * weights.x * weights.y;
    }
    return glm::smoothstep(0.1F, 0.9F, need);
}

LightCache::Reader::Blend LightCache::Reader::blendOn(const Query& query, const Lattice& lattice) {
    const PlaneOnLattice plane(lattice, query.spot.position, query.smooth);
    const glm::vec2 middle = floorOf(plane.place() + 0.5F);
    const glm::vec2 aside = plane.place() - middle;
    const std::array<glm::vec2, 3> spline = {(0.5F - aside) * (0.5F - aside) / 2.0F, 0.75F - aside * aside,
                                             (0.5F + aside) * (0.5F + aside) / 2.0F};
    constexpr float faint = 0.004F; // Of a site, with which it need not be looked at.
    Blend blend;
    for (size_t row = 0; row < 3; ++row)
        for (size_t column = 0; column < 3; ++column) {
            float weight = spline[column].x * spline[row].y - faint;
            StoredSite* stored =
                weight > 0 ? siteAt(lattice, plane.onLine(middle + glm::vec2(column, row) - 1.0F), 0) : nullptr;
            if (!stored)
                continue;
            const Site& site = stored->site;
            weight *= glm::smoothstep(0.3F, 0.95F, glm::dot(site.normal, query.smooth));
            if (weight <= 0 || !site.reaches(m_rig.world, query.spot, query.origin, 0.06F))
                continue;
            const Irradiance light = lightOf(*stored, lattice, 0);
            const float turned = std::clamp(1 + glm::dot(light.tilt, query.bumped), 0.25F, 2.5F);
            blend.sum.add({light.ambient * turned, light.aimed * turned, light.aimedFrom}, weight);
            blend.squares += squared(luminanceOf(light.total()) * turned) * weight;
            blend.weight += weight;
        }
    return blend;
}

Irradiance LightCache::Reader::alongAxis(const Query& query, Lattice lattice, CellRange cells) {
    const int lowest = finestLevelAt(query.origin);
    const float finest = std::max(std::log2(cells.finest), float(lowest + 2));
    const float coarsest = std::max(std::log2(cells.coarsest), finest);
    Irradiance sum;
    float left = 1;
    for (lattice.level = int(std::ceil(coarsest)); left > 0 && lattice.level >= std::max(int(finest) - 3, lowest);
         --lattice.level) {
        // A lattice fades in over half a doubling, as the picture comes to allow it or to demand it.
        const auto above = [&](float limit) {
            return std::clamp(2 * (float(lattice.level) - limit) - 0.5F, 0.0F, 1.0F);
        };
        float finer = above(coarsest);
        if (finer < 1 && above(finest) > 0)
            finer = std::max(finer, std::min(needForFiner(query, lattice), above(finest)));
        if (finer >= 1)
            continue;
        const Blend blend = blendOn(query, lattice);
        finer = std::max(finer, std::min(glm::smoothstep(0.07F, 0.16F, blend.contrast()), above(finest + 0.5F)));
        const float share = left * (1 - finer) * glm::smoothstep(0.01F, 0.15F, blend.weight);
        if (share > 0)
            sum.add(blend.sum, share / blend.weight);
        left -= share;
    }
    if (left >= 1) {
        const Gathering place{query.origin,
                              query.spot.facing,
                              {},
                              16,
                              scrambled(std::bit_cast<uint32_t>(query.origin.x + query.origin.y),
                                        std::bit_cast<uint32_t>(query.origin.z))};
        return gather(m_rig, place, lookingUp(1, cells.finest));
    }
    Irradiance whole;
    whole.add(sum, 1 / (1 - left));
    return whole;
}

Irradiance LightCache::Reader::at(const Spot& spot, glm::vec3 origin, glm::vec3 normal, CellRange cells) {
    if (spot.isGround() && peakOf(glm::abs(spot.position)) > 8)
        return {m_rig.sky.onOpenPaper(spot.facing)};
    const glm::vec3 smooth = m_rig.world.geometry().smoothNormalAt(spot);
    const Query query{spot, origin, glm::dot(smooth, spot.facing) < 0.7F ? spot.facing : smooth, normal};
    // A surface that turns from one axis to the next passes from the one's lattices to the other's.
    const glm::vec3 size = glm::abs(query.smooth);
    const glm::vec3 weights = glm::max(size - 0.9F * peakOf(size), 0.0F);
    Irradiance sum;
    for (int axis = 0; axis < 3; ++axis)
        if (weights[axis] > 0)
            sum.add(alongAxis(query, {0, axis, query.smooth[axis] < 0}, cells),
                    weights[axis] / (weights.x + weights.y + weights.z));
    return sum;
}

} // namespace oriel::trace
