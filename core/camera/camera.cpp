#include "core/camera/camera.h"

#include "core/base/error.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oriel {
namespace {

/// Where an omni-directional eye stands to look along a unit direction. The eyes merge towards the poles, where no
/// turn of the head would match any separation.
glm::dvec3 omniOrigin(glm::dvec3 direction, double offset) {
    constexpr double mergeStart = std::numbers::pi * 60 / 180;
    constexpr double mergeEnd = std::numbers::pi * 75 / 180;
    const double latitude = std::asin(std::min(std::abs(direction.y), 1.0));
    if (latitude >= mergeEnd)
        return glm::dvec3(0);
    if (latitude > mergeStart)
        offset *= std::cos(std::numbers::pi / 2 * (latitude - mergeStart) / (mergeEnd - mergeStart));
    return glm::normalize(glm::dvec3(-direction.z, 0, direction.x)) * offset;
}

/// The mono direction whose omni-directional ray passes through a point.
std::optional<glm::dvec3> omniDirection(glm::dvec3 point, const Eye& eye) {
    // point = C·t·d + (1 − t)·origin(d), with the origin square to d. Only the pole merge needs iterating.
    const double distance = glm::length(point);
    const double level = std::hypot(point.x, point.z);
    if (distance == 0)
        return std::nullopt;
    glm::dvec3 direction = point / distance;
    double along = distance;
    for (int round = 0; round < 24; ++round) {
        const double aside =
            std::copysign(glm::length(omniOrigin(direction, eye.offset)), eye.offset) * (1 - along / eye.convergence);
        if (aside == 0)
            return direction;
        if (std::abs(aside) > level)
            return std::nullopt;
        const double longitude = std::atan2(point.x, -point.z) - std::asin(aside / level);
        const double radius = std::sqrt(level * level - aside * aside);
        along = std::hypot(radius, point.y);
        direction = glm::dvec3(std::sin(longitude) * radius, point.y, -std::cos(longitude) * radius) / along;
    }
    return direction;
}

} // namespace

void Camera::validate() const {
    placement.validate();
    range.validate();
    projection->validate();
    if (!(viewport.width > 0 && viewport.height > 0))
        throw FieldError("viewport", "the width and height must be above 0");
}

Crop Camera::cropOf(const Eye& eye) const {
    Crop shifted = viewport;
    shifted.origin.x -= eye.lensShift;
    return shifted;
}

Ray Camera::ray(glm::dvec2 uv, const Eye& eye) const {
    Ray ray = projection->ray(cropOf(eye).toUncropped(uv), aspect);
    if (eye.offset == 0)
        return ray;
    if (const auto rightEye = projection->rightEyeOfHead()) {
        ray.origin = glm::normalize(*rightEye) * eye.offset;
        ray.direction -= ray.origin;
        return ray;
    }
    const bool flat = isFlat();
    if (!flat)
        ray.direction = glm::normalize(ray.direction);
    const glm::dvec3 offset = flat ? glm::dvec3(eye.offset, 0, 0) : omniOrigin(ray.direction, eye.offset);
    ray.origin += offset;
    ray.direction -= offset / eye.convergence;
    return ray;
}

std::optional<glm::dvec2> Camera::project(glm::dvec3 point, const Eye& eye) const {
    if (const auto flat = frustum(eye))
        return flat->project(point - glm::dvec3(eye.offset, 0, 0));
    if (const auto rightEye = projection->rightEyeOfHead()) {
        const auto uv = projection->projectFrom(glm::normalize(*rightEye) * eye.offset, point);
        return uv ? std::optional(cropOf(eye).toCropped(*uv)) : std::nullopt;
    }
    const auto direction = projection->unrolledWindow(aspect) ? point : omniDirection(point, eye);
    const auto uv = direction ? projection->project(*direction, aspect) : std::nullopt;
    return uv ? std::optional(cropOf(eye).toCropped(*uv)) : std::nullopt;
}

Ray Camera::worldRay(glm::dvec2 uv, const Eye& eye) const {
    const Ray local = ray(uv, eye);
    const glm::dmat3 axes = placement.axes();
    return {placement.location + axes * local.origin, axes * local.direction, local.inset, local.end};
}

std::optional<glm::dvec2> Camera::projectWorld(glm::dvec3 point, const Eye& eye) const {
    return project(placement.toCamera(point), eye);
}

double Camera::depthOf(glm::dvec3 worldPoint) const {
    const glm::dvec3 local = placement.toCamera(worldPoint);
    if (const auto unrolled = projection->unrolled(local))
        return unrolled->z;
    return isFlat() ? -local.z : glm::length(local);
}

glm::dmat4 Camera::eyeFromWorld(const Eye& eye) const {
    glm::dmat4 matrix = placement.cameraFromWorld();
    if (isFlat())
        matrix[3].x -= eye.offset;
    return matrix;
}

std::optional<Frustum> Camera::frustum(const Eye& eye) const {
    const auto whole = projection->frustum(aspect);
    if (!whole)
        return std::nullopt;
    Frustum result = whole->cropped(cropOf(eye));
    const double slope = -eye.offset / eye.convergence;
    if (result.parallel) {
        result.shear += slope;
    } else {
        result.min.x += slope;
        result.max.x += slope;
    }
    return result;
}

std::optional<glm::dmat4> Camera::clipFromEye(const Eye& eye) const {
    const auto flat = frustum(eye);
    return flat ? std::optional(flat->clipFromCamera(range)) : std::nullopt;
}

} // namespace oriel
