#include "core/trace/picture/ray_outlines.h"

namespace oriel::trace {
namespace {

bool showsTriangles(const Frame& frame) {
    return frame.shading == Shading::Wireframe || frame.shading == Shading::Edges;
}

} // namespace

bool RayOutlines::areWantedBy(const Frame& frame) {
    return frame.camera.projection->traits().sharesNoEye && (frame.showsOutlines() || showsTriangles(frame));
}

std::optional<Spot> RayOutlines::spotAt(glm::dvec2 position) const {
    const auto ray = m_lens.rayAt(position);
    const auto crossing = ray ? m_world.geometry().solid().first(m_world.kept(ray->span)) : std::nullopt;
    return crossing ? std::optional(m_world.geometry().spotOf(*crossing, ray->span.direction)) : std::nullopt;
}

bool RayOutlines::liesBetween(const std::optional<Spot>& one, const std::optional<Spot>& other, float apart) const {
    if (!one || !other)
        return one.has_value() != other.has_value();
    if (one->part == other->part && one->triangle == other->triangle)
        return false;
    const Geometry& geometry = m_world.geometry();
    const glm::vec3 way = other->position - one->position;
    const bool isStep =
        std::min(std::abs(glm::dot(way, one->facing)), std::abs(glm::dot(way, other->facing))) > 2 * apart;
    // The vertices' normals, in which a scan's noise has been evened out.
    const bool isCrease = glm::dot(geometry.smoothNormalAt(*one), geometry.smoothNormalAt(*other)) <
                          std::cos(glm::radians(m_frame.lineStyle.creaseAngle));
    return showsTriangles(m_frame) || isStep || isCrease;
}

bool RayOutlines::passesNear(glm::dvec2 position, double reach, float pixelWidth) const {
    return std::ranges::any_of(std::array{glm::dvec2(reach, 0), glm::dvec2(0, reach)}, [&](glm::dvec2 way) {
        return liesBetween(spotAt(position - way), spotAt(position + way), 2 * float(reach) * pixelWidth);
    });
}

float RayOutlines::inkAt(glm::ivec2 pixel, int samples) const {
    const glm::dvec2 middle = glm::dvec2(pixel) + 0.5;
    const double reach = m_frame.look.lineWidth.value_or(1) / 2;
    const float width = m_lens.coneAt(middle).width;
    if (samples == 1)
        return passesNear(middle, reach, width) ? 1 : 0;
    float ink = 0;
    for (const glm::dvec2 offset : {glm::dvec2(-1, -3), glm::dvec2(3, -1), glm::dvec2(-3, 1), glm::dvec2(1, 3)})
        ink += passesNear(middle + offset / 8.0, reach, width) ? 0.25F : 0;
    return ink;
}

} // namespace oriel::trace
