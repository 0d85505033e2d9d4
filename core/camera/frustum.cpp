#include "core/camera/frustum.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <glm/gtc/matrix_access.hpp>

namespace oriel {

void Range::validate() const {
    if (!(hither > 0) || std::isinf(hither))
        throw FieldError("near", "must be a finite distance above 0");
    if (!(yon > hither))
        throw FieldError("far", "must be greater than --near (" + formatNumber(hither) + ")");
}

glm::dvec2 Crop::toUncropped(glm::dvec2 uv) const {
    return origin + glm::dvec2((uv.x + 1) * width, (uv.y - 1) * height) / 2.0;
}

glm::dvec2 Crop::toCropped(glm::dvec2 uv) const {
    return 2.0 * (uv - origin) / glm::dvec2(width, height) + glm::dvec2(-1, 1);
}

Ray Frustum::ray(glm::dvec2 uv) const {
    const glm::dvec2 at = (min + max + uv * (max - min)) / 2.0;
    if (parallel)
        return {.origin = {at, 0}, .direction = {shear, 0, -1}};
    return {.direction = {at, -1}};
}

std::optional<glm::dvec2> Frustum::project(glm::dvec3 point) const {
    if (!(point.z < 0))
        return std::nullopt;
    const glm::dvec2 at = parallel ? glm::dvec2(point.x + shear * point.z, point.y) : glm::dvec2(point) / -point.z;
    return (2.0 * at - min - max) / (max - min);
}

Frustum Frustum::cropped(const Crop& crop) const {
    const auto corner = [&](double end) { return glm::mix(min, max, crop.toUncropped(glm::dvec2(end)) / 2.0 + 0.5); };
    return {corner(-1), corner(1), parallel, shear};
}

glm::dmat4 Frustum::clipFromCamera(Range range) const {
    const glm::dvec2 scale = 2.0 / (max - min);
    const glm::dvec2 centre = (max + min) / (max - min);
    glm::dmat4 matrix(0);
    matrix[0][0] = scale.x;
    matrix[1][1] = scale.y;
    if (parallel) {
        const double depth = std::isinf(range.yon) ? 1e6 * glm::distance(min, max) : range.yon - range.hither;
        matrix[2] = {scale.x * shear, 0, -2 / depth, 0};
        matrix[3] = {-centre, -2 * range.hither / depth - 1, 1};
    } else {
        const double stretch = std::isinf(range.yon) ? 1 : range.yon / (range.yon - range.hither);
        matrix[2] = {centre, 1 - 2 * stretch, -1};
        matrix[3][2] = -2 * stretch * range.hither;
    }
    return matrix;
}

std::array<glm::dvec4, 4> Frustum::sides() const {
    const glm::dmat4 matrix = clipFromCamera({});
    const auto row = [&](int index) { return glm::row(matrix, index); };
    return {row(3) + row(0), row(3) - row(0), row(3) + row(1), row(3) - row(1)};
}

} // namespace oriel
