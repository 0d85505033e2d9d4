#include "core/view/picking.h"

#include "core/scene/query/clouds.h"
#include "core/view/clouds/cloud_look.h"
#include "core/view/clouds/point_picking.h"

#include <map>

namespace oriel {

std::optional<Hit> pick(const Frame& frame, glm::dvec2 position, double slack) {
    const Ray ray = frame.rayAt(position);
    if (ray.isEmpty())
        return std::nullopt;
    const Ray beside = frame.rayAt(position + glm::dvec2(0, 0.01));
    const glm::dvec3 direction = glm::normalize(ray.direction);
    const double perDepth = frame.camera.isFlat() ? glm::length(ray.direction) : 1;
    const RayQuery pixel{.origin = ray.origin,
                         .direction = direction,
                         .nearest = frame.camera.range.hither * perDepth,
                         .farthest = std::min(frame.camera.range.yon * perDepth, ray.end),
                         .radius = 100 * glm::distance(ray.origin, beside.origin),
                         .spread = std::min(100 * glm::distance(direction, glm::normalize(beside.direction)), 0.1)};
    RayQuery widened = pixel;
    widened.radius *= slack;
    widened.spread = std::min(slack * pixel.spread, 0.1);
    const auto solid = castRayPastClouds(*frame.stage, widened);
    RayQuery inFront = pixel;
    // A profile draws no surfaces that could hide a slice.
    if (solid && frame.shading != Shading::Profile)
        inFront.farthest = solid->distance;
    const auto point = pickCloudPoint(frame, inFront, slack);
    return point ? point : solid;
}

namespace {

/// Only a flat picture keeps a box within the outline of its corners.
bool missesArea(const Frame& frame, const Pane& pane, const Box& box, glm::dvec2 low, glm::dvec2 high) {
    Box seen;
    for (int corner = 0; corner < 8; ++corner) {
        const auto position = frame.camera.isFlat() ? positionIn(frame, pane, box.corner(corner)) : std::nullopt;
        if (!position)
            return false;
        seen.add(glm::dvec3(*position, 0));
    }
    return seen.max.x < low.x || seen.max.y < low.y || seen.min.x > high.x || seen.min.y > high.y;
}

} // namespace

Selection partsInBox(const Frame& frame, glm::dvec2 corner, glm::dvec2 opposite, BoxTest test) {
    constexpr size_t mostVertices = 4000;
    constexpr int raysASide = 24;
    const Pane pane = frame.paneAt(corner);
    const glm::dvec2 low = glm::min(corner, opposite);
    const glm::dvec2 high = glm::max(corner, opposite);
    const std::optional<double> slice = sliceIn(frame);
    Selection inside;
    Selection outside;
    for (const Instance& instance : frame.stage->instances()) {
        if (test == BoxTest::Touching && missesArea(frame, pane, instance.bounds, low, high))
            continue;
        const Array<glm::vec3>& positions = instance.mesh->positions;
        const Selection& deciding = test == BoxTest::Within ? outside : inside;
        for (size_t vertex = 0; vertex < positions.size() && !deciding.contains(instance.node);
             vertex += positions.size() / mostVertices + 1)
            if (const glm::dvec3 point = transformed(instance.worldFromMesh, glm::dvec3(positions[vertex]));
                !isCutFromCloud(*frame.stage, point, isCloud(*instance.mesh) ? slice : std::nullopt)) {
                const auto seen = positionIn(frame, pane, point);
                (seen && glm::clamp(*seen, low, high) == *seen ? inside : outside).insert(instance.node);
            }
    }
    if (test == BoxTest::Within) {
        std::erase_if(inside, [&](NodeId id) { return outside.contains(id); });
        return inside;
    }
    // A wall may cross the box with none of its corners in it.
    for (int row = 0; row <= raysASide; ++row)
        for (int column = 0; column <= raysASide; ++column)
            if (const auto hit = pick(frame, glm::mix(low, high, glm::dvec2(column, row) / double(raysASide))))
                inside.insert(hit->instance->node);
    return inside;
}

std::optional<glm::dvec2> positionIn(const Frame& frame, const Pane& pane, glm::dvec3 point) {
    const auto uv = frame.camera.projectWorld(point, frame.eyeOf(pane));
    return uv ? std::optional(pane.area.positionOf(*uv)) : std::nullopt;
}

} // namespace oriel
