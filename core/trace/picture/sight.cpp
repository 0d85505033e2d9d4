#include "core/trace/picture/sight.h"

#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

constexpr float faintestShare = 0.004F;
constexpr int mostTurns = 24;      // Of one path.
constexpr int mostTurnsOfRay = 96; // In all its branches.
constexpr int mostSurfacesPassed = 128;

/// Along the ray, within which another face coincides.
float thicknessOf(const Spot& spot, glm::vec3 direction) {
    return spot.slack / std::max(-glm::dot(spot.facing, direction), 0.02F) + 1e-6F * spot.distance;
}

/// Fresnel's equations, for unpolarised light. `ratio` is of the index that it leaves to the one that it enters.
float reflectedByGlass(float cosine, float ratio) {
    const float beyond = 1 - squared(ratio) * (1 - squared(cosine));
    if (beyond <= 0)
        return 1;
    const float bent = std::sqrt(beyond);
    return (squared((ratio * cosine - bent) / (ratio * cosine + bent)) +
            squared((cosine - ratio * bent) / (cosine + ratio * bent))) /
           2;
}

/// A bumped normal may send a ray to the wrong side of its triangle.
glm::vec3 keptTowards(glm::vec3 direction, glm::vec3 side) {
    const float height = glm::dot(direction, side);
    return height > 0 ? direction : glm::normalize(direction + side * (1e-3F - height));
}

} // namespace

void Sight::startPixel() {
    m_outlooks.clear();
    m_glimpses.clear();
    m_shares.clear();
    m_unrivalled.reset();
}

void Sight::look(const std::optional<EyeRay>& ray, Cone cone) {
    m_outlooks.emplace_back();
    m_turnsLeft = mostTurnsOfRay;
    if (ray)
        follow(ray->span, {.cone = {cone.at(ray->skipped), cone.spread}, .backdrop = ray->backdrop});
    else
        m_outlooks.back().clear = m_frame.look.background.isTransparent() ? 1 : 0;
}

bool Sight::holdsEdge() const {
    // Each ray should then have met a like surface at each step.
    const size_t steps = m_shares.size() / m_outlooks.size();
    if (steps * m_outlooks.size() != m_shares.size())
        return true;
    for (size_t index = steps; index < m_shares.size(); ++index) {
        const Glimpse& first = m_glimpses[m_shares[index % steps].glimpse];
        const Glimpse& own = m_glimpses[m_shares[index].glimpse];
        if (&own != &first &&
            (own.spot.part != first.spot.part || glm::dot(own.spot.facing, first.spot.facing) < 0.8F ||
             std::abs(glm::dot(own.spot.position - first.spot.position, first.spot.facing)) > 2 * first.width))
            return true;
    }
    return false;
}

std::optional<Spot> Sight::firstShown(const RayScene& scene, RaySpan ray) {
    const Geometry& geometry = m_world.geometry();
    for (int passed = 0; passed < mostSurfacesPassed; ++passed) {
        const auto crossing = scene.first(ray);
        if (!crossing)
            break;
        Spot spot = geometry.spotOf(*crossing, ray.direction);
        if (!m_unrivalled || m_unrivalled->part != spot.part || m_unrivalled->triangle != spot.triangle) {
            const auto [foremost, hasRival] = geometry.foremostAt(spot, ray.direction);
            if (!hasRival)
                m_unrivalled = crossing;
            spot = foremost;
        }
        if (spot.isFront || m_world.materials().of(spot.part).doubleSided || geometry.parts()[spot.part].refracts)
            return spot;
        ray.nearest = spot.distance + thicknessOf(spot, ray.direction);
    }
    return std::nullopt;
}

void Sight::follow(const RaySpan& ray, Path path) {
    const Geometry& geometry = m_world.geometry();
    RaySpan span = m_world.kept(ray);
    std::optional<Spot> solid = firstShown(geometry.solid(), span);
    if (auto ground =
            m_world.groundAlong({ray.origin, ray.direction, ray.nearest,
                                 solid ? solid->distance - thicknessOf(*solid, ray.direction) : ray.farthest}))
        solid = ground;
    const float margin = solid ? thicknessOf(*solid, ray.direction) : 0;
    if (solid)
        span.farthest = std::min(span.farthest, solid->distance + margin); // A transfer on a wall shows.
    for (int passed = 0; passed < mostSurfacesPassed; ++passed) {
        const auto sheer = firstShown(geometry.sheer(), span);
        // The bottom of a glass is not there for a ray that goes on into the table.
        if (!sheer || (solid && geometry.parts()[sheer->part].refracts && sheer->distance > solid->distance - margin))
            break;
        path.weight *= meetSheer(ray, *sheer, path);
        if (peakOf(path.weight) < faintestShare)
            return;
        span.nearest = sheer->distance + thicknessOf(*sheer, ray.direction);
    }
    if (solid && solid->isGround() && !m_world.hasUnseenGround()) {
const glm::vec4 haze = m_rig.sky.hazeTowards(ray.direction);
m_outlooks.back().sky += path.weight * glm::vec3(haze);
path.weight *= 1 - haze.a;
}
if (solid)
        meetSolid(ray, *solid, path);
    if (!solid || (solid->isGround() && m_world.hasUnseenGround()))
        seeBackdrop(path);
}

void Sight::meetSolid(const RaySpan& ray, const Spot& spot, const Path& path) {
    if (spot.isGround() && m_world.hasUnseenGround() && path.turns > 0)
        return;
    const Materials& materials = m_world.materials();
    const bool mirrors =
        materials.mayMirror(spot.part) &&
        reflectLayers(ray, spot, path, materials.opticsAt(spot, {ray.direction, path.cone.at(spot.distance)}));
    if (!mirrors || m_world.geometry().parts()[spot.part].finish != Finish::Mirror)
        see(ray, spot, path, mirrors);
}

glm::vec3 Sight::meetSheer(const RaySpan& ray, const Spot& spot, const Path& path) {
    const Materials& materials = m_world.materials();
    const Part& part = m_world.geometry().parts()[spot.part];
    // Each ray decides for itself whether it is in a hole, which smooths the hole's edge.
    const float width = path.cone.at(spot.distance) / (materials.of(spot.part).alphaMode == AlphaMode::Mask ? 2 : 1);
    const Optics optics = materials.opticsAt(spot, {ray.direction, width});
    if (optics.coverage == 0)
        return glm::vec3(1);
    Path covered = path;
    covered.weight *= optics.coverage;
    if (part.refracts && m_frame.isTraced) {
        refract(ray, spot, covered, optics);
        return glm::vec3(1 - optics.coverage);
    }
    const bool mirrors = materials.mayMirror(spot.part) && reflectLayers(ray, spot, covered, optics);
    if (part.finish != Finish::Glass)
        see(ray, spot, covered, mirrors);
    glm::vec3 passing =
        optics.passing * (mirrors || m_frame.shading != Shading::Unlit ? optics.underGloss(-ray.direction) : 1);
    passing *= materials.unabsorbed(spot.part, materials.of(spot.part).thickness * glm::length(part.fromMesh[0]));
    return glm::mix(glm::vec3(1), passing, optics.coverage);
}

Sight::Path Sight::turnedAt(const Spot& spot, Path path) const {
    // A curved surface spreads the cone by twice the turn of its normal across it.
    const Part& part = m_world.geometry().parts()[spot.part];
    const Triangle corners = part.cornersOf(spot.triangle);
    const auto normalAt = [&](glm::vec2 weights) {
        Spot corner = spot;
        corner.weights = weights;
        return m_world.geometry().smoothNormalAt(corner);
    };
    const glm::vec3 first = normalAt({0, 0});
    const float curvature = std::max(glm::distance(first, normalAt({1, 0})) / glm::distance(corners[0], corners[1]),
                                     glm::distance(first, normalAt({0, 1})) / glm::distance(corners[0], corners[2]));
    const float width = path.cone.at(spot.distance);
    path.cone = {width, std::min(0.5F, path.cone.spread + 2 * curvature * width)};
    ++path.turns;
    return path;
}

void Sight::reflect(const RaySpan& ray, const Spot& spot, const Path& path, glm::vec3 normal, glm::vec3 share) {
    if (peakOf(path.weight * share) < faintestShare || path.turns >= mostTurns || --m_turnsLeft < 0)
        return;
    Path onward = turnedAt(spot, path);
    onward.weight *= share;
    onward.backdrop = keptTowards(glm::reflect(ray.direction, normal), spot.facing);
    onward.mirror = path.mirror == Finish::Own ? Finish::Own : m_world.geometry().parts()[spot.part].finish;
    follow({spot.lifted(ray.direction), onward.backdrop}, onward);
}

bool Sight::reflectLayers(const RaySpan& ray, const Spot& spot, const Path& path, const Optics& optics) {
    if (!m_frame.isTraced)
        return false;
    const glm::vec3 eye = -ray.direction;
    if (optics.hasCoat() && optics.coat.roughness <= Materials::mirrorRoughness)
        reflect(ray, spot, path, optics.coat.normal, optics.coat.shareTowards(eye));
    if (optics.gloss.roughness <= Materials::mirrorRoughness)
        reflect(ray, spot, path, optics.gloss.normal, optics.gloss.shareTowards(eye) * optics.underCoat(eye));
    return true;
}

void Sight::refract(const RaySpan& ray, const Spot& spot, Path path, const Optics& optics) {
    const float index = std::max(m_world.materials().of(spot.part).ior, 1.0F);
    const float ratio = spot.isFront ? 1 / index : index;
    const glm::vec3 normal = glm::dot(optics.gloss.normal, ray.direction) < 0 ? optics.gloss.normal : spot.facing;
    const float reflected = reflectedByGlass(-glm::dot(normal, ray.direction), ratio);
    const bool isPolished = optics.gloss.roughness <= Materials::mirrorRoughness;
    if (!spot.isFront)
        path.weight *= m_world.materials().unabsorbed(spot.part, spot.distance);
    else if (m_world.geometry().parts()[spot.part].finish != Finish::Glass)
        see(ray, spot, path, isPolished);

    // The larger share goes first, while turns are left.
    if (reflected < 1 && path.turns < mostTurns && --m_turnsLeft >= 0) {
        Path onward = turnedAt(spot, path);
        onward.weight *= (1 - reflected) * (spot.isFront ? optics.passing : glm::vec3(1));
        onward.backdrop = keptTowards(glm::refract(ray.direction, normal, ratio), -spot.facing);
        if (peakOf(onward.weight) >= faintestShare)
            follow({spot.position - spot.facing * spot.slack, onward.backdrop}, onward);
    }
    if (isPolished || !spot.isFront)
        reflect(ray, spot, path, normal, glm::vec3(reflected));
}

void Sight::see(const RaySpan& ray, const Spot& spot, const Path& path, bool isMirrorSeen) {
    const float width = path.cone.at(spot.distance);
    auto same = std::ranges::find_if(m_glimpses, [&](const Glimpse& known) {
        return known.spot.part == spot.part && known.spot.triangle == spot.triangle && known.turns == path.turns &&
               known.spot.isFront == spot.isFront && glm::dot(known.direction, ray.direction) > 0.9F;
    });
    if (same == m_glimpses.end())
        same = m_glimpses.insert(same, {spot, ray.direction, ray.origin, width, 0, path.turns, isMirrorSeen});
    if (same->count < int(same->origins.size()))
        same->origins[size_t(same->count)] = spot.lifted(ray.direction);
    const float share = 1 / float(++same->count);
    same->spot.weights += (spot.weights - same->spot.weights) * share;
    same->spot.position += (spot.position - same->spot.position) * share;
    same->weight = std::max(same->weight, peakOf(path.weight));
    m_shares.push_back({m_outlooks.size() - 1, size_t(same - m_glimpses.begin()), path.weight});
}

void Sight::seeBackdrop(const Path& path) {
    const Background& background = m_frame.look.background;
    Outlook& outlook = m_outlooks.back();
    const float angle = std::max(path.cone.spread, 1e-4F);
    // A mirror shows what the eye would see there, but for a transparent background. Polish shows what lights it.
    if (background.kind == Background::Kind::Colour && path.mirror != Finish::Own)
        outlook.plain += path.weight * background.colour.linear();
    else if (background.isTransparent() && !path.mirror)
        outlook.clear += (path.weight.r + path.weight.g + path.weight.b) / 3;
    else
        (m_frame.shading == Shading::Unlit ? outlook.plain : outlook.sky) +=
            path.weight * (path.mirror == Finish::Own ? m_rig.sky.mirrored(path.backdrop, angle)
                                                      : m_rig.sky.backdrop(path.backdrop, angle));
}

} // namespace oriel::trace
