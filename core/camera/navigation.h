#pragma once

#include "core/camera/camera.h"

/// Moves of a camera that work through any projection. Angles are degrees.
namespace oriel {

/// Turns the camera about a world point: `yaw` about the up axis, `pitch` about its own x, stopping at the poles.
Placement orbited(const Placement& placement, glm::dvec3 pivot, double yaw, double pitch, UpAxis axis);
Placement moved(Placement placement, glm::dvec3 offset);

/// The move that takes the point seen at `from` at this depth to `to`, without turning.
glm::dvec3 panOffset(const Camera& camera, glm::dvec2 from, glm::dvec2 to, double depth);
/// Enlarges the picture by `factor` about a world point, by the lens where it can and else by moving.
void zoomAbout(Camera& camera, glm::dvec3 point, double factor);
/// The yaw and pitch that make the scenery follow a drag from `from` to `to` in a camera that looks around.
Angles dragTurn(const Camera& camera, glm::dvec2 from, glm::dvec2 to);
/// Half of what the picture's shorter side spans at a depth.
double halfExtentAt(const Camera& camera, double depth);

} // namespace oriel
