#include "core/trace/surfaces/world.h"

#include "core/trace/sampling.h"

namespace oriel::trace {

World::World(std::shared_ptr<const Geometry> geometry, const Frame& frame)
    : m_geometry(std::move(geometry)), m_materials(*m_geometry, frame, groundOf(frame).value_or(OpenGround()).colour),
      m_up(upVector(frame.stage->upAxis())) {
    const glm::dvec3 up(m_up);
    const glm::dvec3 origin = m_geometry->toWorld(glm::vec3(0));
    if (const auto ground = groundOf(frame); ground && frame.isTraced) {
        m_groundHeight = float((ground->height - glm::dot(origin, up)) / m_geometry->unit());
        m_isGroundReal = true;
    } else if (frame.look.ground && frame.isTraced) {
        m_groundHeight = float(glm::dot(m_geometry->fromWorld(footOf(*frame.stage)), up));
    }
    for (const Section& section : frame.stage->sections())
        m_keptSides.emplace_back(-section.normal,
                                 (section.offset - glm::dot(section.normal, origin)) / m_geometry->unit());
}

RaySpan World::kept(RaySpan ray) const {
    for (const glm::vec4& side : m_keptSides) {
        const float height = glm::dot(side, glm::vec4(ray.origin, 1));
        const float climb = glm::dot(glm::vec3(side), ray.direction);
        if (climb > 0)
            ray.nearest = std::max(ray.nearest, -height / climb);
        else if (climb < 0)
            ray.farthest = std::min(ray.farthest, -height / climb);
        else if (height < 0)
            ray.farthest = 0;
    }
    return ray;
}

std::optional<Spot> World::groundAlong(const RaySpan& ray) const {
    constexpr float horizon = 1e4F;
    const float fall = -glm::dot(ray.direction, m_up);
    if (!m_groundHeight || fall <= 0)
        return std::nullopt;
    const float distance = (glm::dot(ray.origin, m_up) - *m_groundHeight) / fall;
    if (distance <= ray.nearest || distance >= std::min(ray.farthest, horizon))
        return std::nullopt;
    const glm::vec3 position = ray.at(distance) * (1.0F - m_up) + m_up * *m_groundHeight;
    return Spot{{Spot::groundPart, 0, distance}, position, m_up, true, 2e-6F};
}

std::optional<Spot> World::nearestAlong(const RaySpan& ray) const {
    RaySpan span = kept(ray);
    std::optional<Crossing> nearest;
    for (const RayScene* scene : {&m_geometry->solid(), &m_geometry->sheer()})
        if (const auto crossing = scene->first(span)) {
            nearest = crossing;
            span.farthest = crossing->distance;
        }
    if (const auto ground =
            groundAlong({ray.origin, ray.direction, ray.nearest, nearest ? nearest->distance : ray.farthest}))
        return ground;
    return nearest ? std::optional(m_geometry->spotOf(*nearest, ray.direction)) : std::nullopt;
}

bool World::isOpenBetween(glm::vec3 from, glm::vec3 to) const {
    const float length = glm::distance(from, to);
    return length == 0 || !m_geometry->solid().blocks(kept({from, (to - from) / length, 0, length}));
}

void World::passSheer(RaySpan ray, float spread, Arrival& arrival) const {
    constexpr int mostLayers = 64;
    for (int layer = 0; layer < mostLayers; ++layer) {
        const auto crossing = m_geometry->sheer().first(ray);
        if (!crossing)
            return;
        const Spot spot = m_geometry->spotOf(*crossing, ray.direction);
        // Holes keep their edges, which a wide filter would fill or widen.
        const Matt matt = m_materials.mattAt(
            spot, m_materials.of(spot.part).alphaMode == AlphaMode::Mask ? 0 : spread * spot.distance);
        if (peakOf(matt.passing) < 0.02F) {
            arrival.spot = spot;
            arrival.matt = matt;
            return;
        }
        arrival.through *= matt.passing;
        ray.nearest = spot.distance * 1.000001F + 2 * spot.slack;
    }
    arrival.through = glm::vec3(0);
}

Arrival World::follow(const RaySpan& ray, float spread) const {
    RaySpan span = kept(ray);
    const auto crossing = m_geometry->solid().first(span);
    const auto ground =
        m_isGroundReal
            ? groundAlong({ray.origin, ray.direction, ray.nearest, crossing ? crossing->distance : ray.farthest})
            : std::nullopt;
    if (ground || crossing)
        span.farthest = std::min(span.farthest, ground ? ground->distance : crossing->distance);
    Arrival arrival;
    passSheer(span, spread, arrival);
    if (!arrival.spot && (ground || crossing)) {
        arrival.spot = ground ? *ground : m_geometry->spotOf(*crossing, ray.direction);
        arrival.matt = m_materials.mattAt(*arrival.spot, spread * arrival.spot->distance);
    }
    return arrival;
}

glm::vec3 World::transmittance(const RaySpan& ray, bool isWhole) const {
    const RaySpan span = isWhole ? ray : kept(ray);
    if (m_geometry->solid().blocks(span))
        return glm::vec3(0);
    Arrival arrival;
    passSheer(span, 0, arrival);
    return arrival.spot ? glm::vec3(0) : arrival.through;
}

} // namespace oriel::trace
