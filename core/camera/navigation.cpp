#include "core/camera/navigation.h"

#include <algorithm>

namespace oriel {
namespace {

/// In world space, relative to the camera's location.
glm::dvec3 offsetAtDepth(const Camera& camera, glm::dvec2 uv, double depth) {
    const Ray ray = camera.ray(uv);
    return camera.placement.axes() * ray.at(camera.isFlat() ? depth : depth / glm::length(ray.direction));
}

} // namespace

Placement orbited(const Placement& placement, glm::dvec3 pivot, double yaw, double pitch, UpAxis axis) {
    Angles angles = placement.angles(axis);
    angles.yaw += yaw;
    angles.pitch = std::clamp(angles.pitch + pitch, -90.0, 90.0);
    const glm::dmat3 axes = worldFromLevel(axis) * angles.rotation();
    return Placement::fromAxes(pivot - axes * placement.toCamera(pivot), axes, placement.distance());
}

Placement moved(Placement placement, glm::dvec3 offset) {
    placement.location += offset;
    placement.pointOfInterest += offset;
    return placement;
}

glm::dvec3 panOffset(const Camera& camera, glm::dvec2 from, glm::dvec2 to, double depth) {
    if (camera.ray(from).isEmpty() || camera.ray(to).isEmpty())
        return glm::dvec3(0);
    return offsetAtDepth(camera, from, depth) - offsetAtDepth(camera, to, depth);
}

void zoomAbout(Camera& camera, glm::dvec3 point, double factor) {
    Placement& placement = camera.placement;
    const Camera before = camera;
    if (camera.projection->magnify(factor)) {
        const auto was = before.projectWorld(point);
        const auto is = camera.projectWorld(point);
        if (was && is && camera.isFlat())
            placement = moved(placement, panOffset(camera, *is, *was, camera.depthOf(point)));
        return;
    }
    placement.location = point + (placement.location - point) / factor;
    placement.pointOfInterest = point + (placement.pointOfInterest - point) / factor;
}

Angles dragTurn(const Camera& camera, glm::dvec2 from, glm::dvec2 to) {
    const Ray grabbed = camera.ray(from);
    const Ray dropped = camera.ray(to);
    if (grabbed.isEmpty() || dropped.isEmpty())
        return {};
    const auto bearing = [](glm::dvec3 d) {
        return glm::degrees(glm::dvec2(std::atan2(d.x, -d.z), std::atan2(d.y, std::hypot(d.x, d.z))));
    };
    const glm::dvec2 turn = bearing(dropped.direction) - bearing(grabbed.direction);
    // Behind the camera, pitching up makes the scenery rise instead of sink.
    return {.pitch = grabbed.direction.z <= 0 ? -turn.y : turn.y, .yaw = std::remainder(turn.x, 360.0)};
}

double halfExtentAt(const Camera& camera, double depth) {
    constexpr double step = 1e-4;
    const glm::dvec2 along = camera.aspect >= 1 ? glm::dvec2(0, step) : glm::dvec2(step, 0);
    return glm::distance(offsetAtDepth(camera, along, depth), offsetAtDepth(camera, 2.0 * along, depth)) / step;
}

} // namespace oriel
