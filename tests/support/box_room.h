#pragma once

#include <QImage>
#include <glm/glm.hpp>

#include <functional>
#include <optional>

/// A room of coloured boxes around the origin, and a ray caster for it that shares no code with the product.
namespace oriel::test {

struct PlainRay {
    glm::dvec3 origin;
    glm::dvec3 direction;
};

/// Writes room.obj and room.mtl. Its objects are called box0 (the room itself), box1 and so on.
void writeRoom(double scale = 1, glm::dvec3 offset = glm::dvec3(0));

struct RoomHit {
    QRgb colour = qRgb(0, 0, 0);
    double distance = 1e30; ///< In lengths of the ray's direction.
};
RoomHit castInRoom(const PlainRay& ray);

/// The ray at u, v (−1..1, v upward); nothing where the picture is empty.
using RayField = std::function<std::optional<PlainRay>(glm::dvec2)>;

/// How many pixels show a colour that no ray within one pixel of them meets. `counts` may leave pixels out.
int strayPixels(const QImage& picture, const RayField& rays, const std::function<bool(int, int)>& counts = {});

} // namespace oriel::test
