#include "core/trace/picture/lens.h"

#include "core/trace/sampling.h"

namespace oriel::trace {
namespace {

constexpr double smallStep = 1.0 / 64; // Pixels; too few to cross into another panel.

} // namespace

Lens::Lens(const Frame& frame, const World& world, EyePlace eye, glm::ivec2 size)
    : m_frame(frame), m_world(world), m_eye(frame.eye(eye)), m_picture{{0, 0}, size},
      m_axes(frame.camera.placement.axes()), m_location(world.geometry().fromWorld(frame.camera.placement.location)),
      m_isFlat(frame.camera.isFlat()), m_hasScale(frame.camera.projection->traits().hasScale()) {}

Ray Lens::unitRayAt(glm::dvec2 position) const {
    Ray ray = m_frame.camera.ray(m_picture.uvAt(position), m_eye);
    ray.direction = glm::normalize(ray.direction);
    return ray;
}

std::optional<EyeRay> Lens::rayAt(glm::dvec2 position) const {
    const Camera& camera = m_frame.camera;
    const glm::dvec2 uv = m_picture.uvAt(position);
    Ray ray = camera.ray(uv, m_eye);
    if (ray.isEmpty() && !m_hasScale)
        return std::nullopt;
    if (ray.isEmpty()) // Beside a rollout lies the background.
        ray.end = 0;
    const double unit = m_world.geometry().unit();
    const double length = glm::length(ray.direction);
    const glm::dvec3 direction = m_axes * ray.direction / length;
    const glm::dvec3 origin = m_location + m_axes * ray.origin / unit;
    // The automatic range fits the models, and would cut the ground.
    const Range range = m_frame.cutsByRange ? camera.range : Range{0, infinity};
    const double perDepth = (m_isFlat ? length : 1) / unit;

    // Floats would be too coarse for an eye that is far away.
    double skipped = std::max(-glm::dot(origin, direction) - 2, 0.0);
    if (const auto ground = skipped > 0 ? m_world.groundAlong({origin, direction}) : std::nullopt)
        skipped = std::clamp(0.999 * ground->distance - 1, 0.0, skipped);
    EyeRay result{{origin + direction * skipped, direction, float(std::max(range.hither * perDepth - skipped, 0.0)),
                   float(std::min(range.yon * perDepth, ray.end * length / unit) - skipped)},
                  float(skipped),
                  direction};
    // Parallel rays would all meet one spot of sky, so such a view gets the sky of a 40° lens.
    if (m_hasScale)
        result.backdrop =
            m_axes *
            glm::normalize(glm::dvec3(
                camera.cropOf(m_eye).toUncropped(uv) * halfSides(camera.aspect) * std::tan(glm::radians(20.0)), -1));
    return result;
}

Cone Lens::coneAt(glm::dvec2 position) const {
    const Ray here = unitRayAt(position);
    glm::dvec2 widest(0);
    for (const glm::dvec2 step : {glm::dvec2(smallStep, 0), glm::dvec2(0, smallStep)}) {
        const Ray beside = unitRayAt(position + step);
        widest = glm::max(widest, {glm::distance(here.origin, beside.origin) / m_world.geometry().unit(),
                                   glm::distance(here.direction, beside.direction)});
    }
    return {m_hasScale ? float(widest.x / smallStep) : 0, m_hasScale ? 0 : std::min(float(widest.y / smallStep), 0.5F)};
}

glm::mat3 Lens::axesAt(glm::dvec2 position) const {
    const Ray here = unitRayAt(position);
    const Ray beside = unitRayAt(position + glm::dvec2(smallStep, 0));
    const glm::vec3 back = m_axes * -here.direction;
    const glm::vec3 rightward = m_axes * (m_hasScale ? (beside.origin - here.origin) / m_world.geometry().unit()
                                                     : beside.direction - here.direction);
    const glm::vec3 up = unitOr(glm::cross(back, rightward), m_axes[1]);
    return {glm::cross(up, back), up, back};
}

} // namespace oriel::trace
