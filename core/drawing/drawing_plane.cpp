#include "core/drawing/drawing_plane.h"

namespace oriel {

DrawingPlane DrawingPlane::of(const Frame& frame, double paperWidth, EyePlace place) {
    DrawingPlane plane{frame.camera, frame.eye(place)};
    const Frustum window = frame.camera.frustum().value();
    const Placement& placement = frame.camera.placement;
    const glm::dvec2 axis = window.parallel ? glm::dvec2(placement.location * placement.axes()) : glm::dvec2(0);
    const double distance = window.parallel ? 1 : placement.distance();
    plane.min = axis + window.min * distance;
    plane.max = axis + window.max * distance;
    plane.unitsPerMillimetre = (plane.max.x - plane.min.x) / paperWidth;
    return plane;
}

std::optional<glm::dvec2> DrawingPlane::place(glm::dvec3 world) const {
    const auto uv = camera.projectWorld(world, eye);
    return uv ? std::optional(at(*uv)) : std::nullopt;
}

} // namespace oriel
