#include "core/drawing/lines/sight.h"

#include "core/scene/query/queries.h"
#include "core/view/framing/sections.h"
#include "core/view/maps/section_view.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel {

Sight::Sight(const Frame& shown, const DrawingPlane& plane) : frame(shown), m_plane(plane) {
    const Camera& camera = plane.camera;
    const Frustum frustum = camera.frustum(plane.eye).value();
    const double scale = 1 / plane.unitsPerMillimetre;
    glm::dmat4 unshearing(1);
    unshearing[2].x = frustum.shear;
    isParallel = frustum.parallel;
    sightFromWorld = glm::scale(unshearing, glm::dvec3(scale)) * camera.eyeFromWorld(plane.eye);
    paperDistance = camera.placement.distance() * scale;
    min = frustum.min * (isParallel ? scale : paperDistance);
    max = frustum.max * (isParallel ? scale : paperDistance);
    m_pictureMin = min;
    m_unitsPerPaper = (plane.max - plane.min) / (max - min);
    if (looksAcrossSectionLine(camera, frame.map, frame.stage->upAxis())) {
        const SectionLine line(frame.map.sectionLine.value(), frame.stage->upAxis());
        min.x = std::clamp(fromWorld(line.from).x, min.x, max.x);
        max.x = std::clamp(fromWorld(line.to).x, min.x, max.x);
    }
    grain = std::clamp(3e-7 * frame.stage->size() * scale, 1e-3, 0.02);

    // A face that lies in a section's plane is kept, whichever way its corners are rounded.
    const glm::dmat4 worldFromSight = glm::inverse(sightFromWorld);
    for (const Section& section : frame.stage->sections())
        m_planes.push_back((section.keptSide() * scale + glm::dvec4(0, 0, 0, grain / 16)) * worldFromSight);
    m_planes.emplace_back(0, 0, -1, -camera.range.hither * scale);
    if (camera.range.yon < infinity)
        m_planes.emplace_back(0, 0, 1, camera.range.yon * scale);
    constexpr double bleed = 1;
    for (const int axis : {0, 1})
        for (const double sign : {1.0, -1.0}) {
            const double edge = sign > 0 ? min[axis] - bleed : max[axis] + bleed;
            glm::dvec4 side = isParallel ? glm::dvec4(0, 0, 0, -edge) : glm::dvec4(0, 0, edge / paperDistance, 0);
            side[axis] = 1;
            m_planes.push_back(sign * side);
        }
    for (const glm::dvec4& each : m_planes)
        m_worldPlanes.push_back(each * sightFromWorld);
}

bool Sight::misses(const Box& world) const {
    return std::ranges::any_of(m_worldPlanes, [&](const glm::dvec4& plane) { return world.isBehind(plane); });
}

Box Sight::paperBounds(const Box& world) const {
    const glm::dmat3 turn(sightFromWorld);
    const glm::dvec3 half = glm::dmat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * world.size() / 2.0;
    Box box{fromWorld(world.centre()) - half, fromWorld(world.centre()) + half};
    if (isParallel)
        return box;
    const double nearest = -m_plane.camera.range.hither / m_plane.unitsPerMillimetre;
    Box bounds;
    for (const int corner : {0, 3, 4, 7}) {
        const glm::dvec3 point = box.corner(corner);
        bounds.add(onPaperWithDepth({point.x, point.y, std::min(point.z, nearest)}));
    }
    return bounds;
}

void Sight::clip(std::vector<glm::dvec3>& polygon, const Section* except) const {
    for (size_t index = 0; index < m_planes.size(); ++index)
        if (!except || index != size_t(except - frame.stage->sections().data()))
            clipPolygon(polygon, m_planes[index]);
}

std::optional<SightedEdge> Sight::clipped(SightedEdge edge, const Section* except) const {
    LineStretch kept{0, 1};
    for (size_t index = 0; index < m_planes.size(); ++index)
        if (!except || index != size_t(except - frame.stage->sections().data()))
            kept.keepWherePositive(heightAbove(m_planes[index], edge.from),
                                   glm::dot(glm::dvec3(m_planes[index]), edge.to - edge.from));
    if (!(kept.length() > 0))
        return std::nullopt;
    return SightedEdge{glm::mix(edge.from, edge.to, kept.from), glm::mix(edge.from, edge.to, kept.to), edge.isOnBacks};
}

bool Sight::faces(const Section& section) const {
    const Placement& placement = m_plane.camera.placement;
    return frame.shading == Shading::Profile ||
           isSeenFromOutside(section, m_plane.camera, placement.location + placement.axes()[0] * m_plane.eye.offset);
}

} // namespace oriel
