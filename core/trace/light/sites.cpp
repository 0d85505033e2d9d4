#include "core/trace/light/sites.h"

#include "core/scene/query/queries.h"
#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

/// The cosine between a surface's normal and an axis that it may use.
constexpr float leastFacing = 0.3F;

/// The weights of the second and third corner, at the point of a flat triangle that is nearest to zero.
glm::vec2 nearestWeights(glm::vec2 first, glm::vec2 second, glm::vec2 third) {
    const glm::vec2 inside = glm::inverse(glm::mat2(second - first, third - first)) * -first;
    if (inside.x >= 0 && inside.y >= 0 && inside.x + inside.y <= 1)
        return inside;
    const auto shareAlong = [](glm::vec2 from, glm::vec2 to) {
        return std::clamp(glm::dot(-from, to - from) / std::max(glm::dot(to - from, to - from), 1e-30F), 0.0F, 1.0F);
    };
    const float opposite = shareAlong(second, third);
    const std::array onSides = {glm::vec2(shareAlong(first, second), 0), glm::vec2(0, shareAlong(first, third)),
                                glm::vec2(1 - opposite, opposite)};
    return *std::ranges::min_element(onSides, {}, [&](glm::vec2 weights) {
        return glm::length(first + (second - first) * weights.x + (third - first) * weights.y);
    });
}

/// It depends on the line and the triangle alone, whichever slab led there.
Spot spotOnTriangle(const World& world, const Lattice& lattice, glm::vec2 line, uint32_t part, uint32_t triangle) {
    const Triangle corners = world.geometry().parts()[part].cornersOf(triangle);
    const auto flat = [&](size_t corner) { return glm::vec2(lattice.placeOf(corners[corner])) - line; };
    glm::vec2 weights = nearestWeights(flat(0), flat(1), flat(2));
    // On an edge it might lie within the next wall, so it steps towards the middle.
    if (std::min({weights.x, weights.y, 1 - weights.x - weights.y}) < 1e-6F) {
        const glm::vec2 inward = glm::vec2(1.0F / 3) - weights;
        const float cells = glm::length((flat(1) - flat(0)) * inward.x + (flat(2) - flat(0)) * inward.y);
        weights += inward * std::min(0.08F / std::max(cells, 1e-9F), 0.5F);
    }
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    return world.geometry().spotOf({part, triangle, 0, weights}, lattice.turned(normal).z > 0
                                                                     ? -unitOr(normal, {0, 0, 1})
                                                                     : unitOr(normal, {0, 0, 1}));
}

constexpr int spreadFeelers = 32;
constexpr int lowFeelers = 12;

/// A short ray from a site.
struct Feeler {
    static constexpr float reach = 16; // Cells.

    glm::vec3 direction{0};
    float cells = endless;
    glm::vec3 facing{0};
};

/// A wide wall looks the same from a step nearer, so only feelers at an edge count: those beside which another passes
/// through the plane that they met.
float crowdingAmong(std::span<const Feeler> feelers) {
    float sum = 0;
    for (const Feeler& feeler : feelers) {
        if (feeler.cells == endless)
            continue;
        const float planeDistance = -feeler.cells * glm::dot(feeler.direction, feeler.facing);
        const bool isAtEdge = std::ranges::any_of(feelers, [&](const Feeler& other) {
            const float approach = -glm::dot(other.direction, feeler.facing);
            return glm::dot(other.direction, feeler.direction) > 0.82F &&
                   std::min(other.cells, Feeler::reach) * approach > 1.3F * planeDistance + 0.3F;
        });
        sum += (1 / std::max(feeler.cells, 0.5F) - 1 / Feeler::reach) * (isAtEdge ? 1.6F : 0.05F);
    }
    return sum / float(feelers.size());
}

} // namespace

glm::vec3 Lattice::turnedBack(glm::vec3 own) const {
    glm::vec3 vector;
    vector[(axis + 1) % 3] = own.x;
    vector[(axis + 2) % 3] = own.y;
    vector[axis] = isBackward ? -own.z : own.z;
    return vector;
}

std::optional<Spot> spotNear(const World& world, const Lattice& lattice, glm::ivec3 lineAndSlab) {
    constexpr float halfDepth = 0.4F; // Cells: the slab, and a little more.
    const glm::vec2 line(lineAndSlab);
    const glm::vec3 middle(line, (float(lineAndSlab.z) + 0.5F) / Lattice::slabs);
    const glm::vec3 down = lattice.turnedBack({0, 0, -1});
    const auto hit = world.nearestAlong(
        {lattice.pointAt(middle + glm::vec3(0, 0, halfDepth)), down, 0, 2 * halfDepth * lattice.cell()});
    if (hit && -glm::dot(hit->facing, down) > leastFacing)
        return hit->isGround() ? *hit : spotOnTriangle(world, lattice, line, hit->part, hit->triangle);

    // The line passes beside a surface, or a thin one lies between the lines.
    const Geometry& geometry = world.geometry();
    std::optional<Spot> best;
    float least = 1.6F; // Cells.
    const auto reach = [&] { return (least + halfDepth) * lattice.cell(); };
    const auto consider = [&](uint32_t part, uint32_t triangle) {
        const Triangle corners = geometry.parts()[part].cornersOf(triangle);
        const glm::vec3 normal = unitOr(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), glm::vec3(0));
        if (std::abs(normal[lattice.axis]) <= leastFacing)
            return reach();
        const Spot spot = spotOnTriangle(world, lattice, line, part, triangle);
        const glm::vec3 away = lattice.placeOf(spot.position) - middle;
        // Of a board's two sides, the one that is out in the open.
        const float miss = glm::length(glm::vec2(away)) + 3 * std::max(std::abs(away.z) - halfDepth, 0.0F) +
                           0.25F * (halfDepth - std::min(away.z, halfDepth));
        const bool isBetter = miss < least || (miss == least && best &&
                                               std::pair(part, triangle) > std::pair(best->part, best->triangle));
        if (isBetter && !isCutAway(geometry.stage(), geometry.toWorld(spot.position))) {
            least = miss;
            best = spot;
        }
        return reach();
    };
    for (const RayScene* scene : {&geometry.solid(), &geometry.sheer()})
        scene->forEachNear(lattice.pointAt(middle), reach(), std::cref(consider));
    return best;
}

Site Site::on(const World& world, const Lattice& lattice, const Spot& spot, uint32_t seed) {
    Site site{spot.position + spot.facing * (2 * spot.slack), spot.facing, world.geometry().smoothNormalAt(spot)};
    if (glm::dot(site.normal, site.facing) < 0.7F)
        site.normal = site.facing;
    const glm::mat3 axes = axesAround(site.facing);
    const glm::vec2 shift = randomPoint(seed);
    std::array<Feeler, spreadFeelers + lowFeelers> feelers;
    float nearest = Feeler::reach;
    for (int index = 0; index < int(feelers.size()); ++index) {
        const glm::vec2 square = index < spreadFeelers ? latticePoint(index, spreadFeelers, shift)
                                                       : glm::vec2(0.99F, (float(index) + shift.x) / lowFeelers);
        const RaySpan ray{site.position, axes * onHemisphere(square), 0, Feeler::reach * lattice.cell()};
        const auto crossing = world.geometry().solid().first(world.kept(ray));
        const auto hit = crossing ? world.geometry().spotOf(*crossing, ray.direction) : world.groundAlong(ray);
        feelers[size_t(index)] = {ray.direction, hit ? hit->distance / lattice.cell() : endless,
                                  hit ? hit->facing : glm::vec3(0)};
        nearest = std::min(nearest, feelers[size_t(index)].cells);
    }
    site.crowding = crowdingAmong(feelers);
    // Rays 30° apart may pass the corner of a wall, and meet it only half as far again.
    site.clearance = 0.6F * nearest * lattice.cell();
    return site;
}

bool Site::reaches(const World& world, const Spot& spot, glm::vec3 origin, float bend) const {
    const glm::vec3 way = origin - position;
    const float distance = glm::length(way);
    // A chord of a smooth surface is square to the mean of its ends' normals.
    const bool isOneSurface = std::abs(glm::dot(way, facing + spot.facing)) <= 2 * bend * distance + 6 * spot.slack;
    if (isOneSurface && distance < clearance)
        return true;
    if (isOneSurface && glm::dot(facing, spot.facing) > 0.9999F && std::abs(glm::dot(way, facing)) < 3 * spot.slack)
        return world.isOpenBetween(position, origin + facing * spot.slack);
    // Over a bulge or a step.
    const glm::vec3 above =
        position + way / 2.0F + (facing + spot.facing) * (0.15F * distance + std::abs(glm::dot(way, facing)) / 3);
    return world.isOpenBetween(position, above) && world.isOpenBetween(origin, above);
}

} // namespace oriel::trace
