#include "core/view/picking.h"

namespace oriel {

std::optional<Hit> pick(const Frame& frame, glm::dvec2 position, double slack) {
    const Ray ray = frame.rayAt(position);
    if (ray.isEmpty())
        return std::nullopt;
    const Ray beside = frame.rayAt(position + glm::dvec2(0, 0.01));
    const glm::dvec3 direction = glm::normalize(ray.direction);
    const double perDepth = frame.camera.isFlat() ? glm::length(ray.direction) : 1;
    return castRay(*frame.stage,
                   {.origin = ray.origin,
                    .direction = direction,
                    .nearest = frame.camera.range.hither * perDepth,
                    .farthest = frame.camera.range.yon * perDepth,
                    .radius = 100 * slack * glm::distance(ray.origin, beside.origin),
                    .spread = std::min(100 * slack * glm::distance(direction, glm::normalize(beside.direction)), 0.1)});
}

std::optional<glm::dvec2> positionIn(const Frame& frame, const Pane& pane, glm::dvec3 point) {
    const auto uv = frame.camera.projectWorld(point, frame.eyeOf(pane));
    return uv ? std::optional(pane.area.positionOf(*uv)) : std::nullopt;
}

} // namespace oriel
