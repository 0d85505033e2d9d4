#include "tests/support/gaussians.h"

#include "core/scene/query/queries.h"
#include "core/view/plan/plan.h"
#include "tests/support/sandbox.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace oriel::test {
namespace {

glm::dvec3 harmonicSum(const std::vector<glm::dvec3>& coefficients, glm::dvec3 direction) {
    const double polar = std::acos(std::clamp(direction.z, -1.0, 1.0));
    const double azimuth = std::atan2(direction.y, direction.x);
    glm::dvec3 sum(0.5);
    for (size_t index = 0; index < coefficients.size(); ++index) {
        const int degree = int(std::sqrt(double(index)));
        const int order = int(index) - degree * (degree + 1);
        const double around = order < 0 ? std::sin(-order * azimuth) : std::cos(order * azimuth);
        sum += coefficients[index] * std::sph_legendre(unsigned(degree), unsigned(std::abs(order)), polar) * around *
               (order == 0 ? 1 : std::numbers::sqrt2);
    }
    return glm::max(sum, 0.0);
}

double pixelWidthAt(const Frame& frame, double depth) {
    const auto frustum = frame.camera.frustum();
    if (!frustum)
        return depth * pixelAngle(frame.camera, frame.eyeSize);
    return (frustum->max.y - frustum->min.y) / frame.eyeSize.y * (frustum->parallel ? 1 : depth);
}

} // namespace

std::vector<FileGaussian> shellOfGaussians(size_t count) {
    std::mt19937 random(7);
    const auto share = [&] { return double(random()) / double(std::mt19937::max()); };
    const auto triple = [&] { return glm::dvec3{share(), share(), share()} * 2.0 - 1.0; };
    std::vector<FileGaussian> gaussians(count);
    for (FileGaussian& gaussian : gaussians) {
        gaussian.centre = glm::normalize(triple());
        gaussian.centre *= 2 + 2 * share();
        gaussian.scales = 0.2 * glm::exp(0.8 * triple());
        gaussian.rotation = glm::dquat(3.0 * triple());
        gaussian.opacity = 0.3 + 0.69 * share();
        gaussian.coefficients = {1.2 * triple()};
        while (gaussian.coefficients.size() < 25)
            gaussian.coefficients.push_back(0.15 * triple());
    }
    return gaussians;
}

std::string gaussiansPly(const std::vector<FileGaussian>& gaussians) {
    std::string text =
        "ply\nformat binary_little_endian 1.0\nelement vertex " + std::to_string(gaussians.size()) + "\n";
    for (const std::string_view name :
         split("x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3", ' '))
        text += "property double " + std::string(name) + "\n";
    for (size_t index = 0; index < 3 * (gaussians[0].coefficients.size() - 1); ++index)
        text += "property double f_rest_" + std::to_string(index) + "\n";
    std::vector<double> values;
    for (const auto& [centre, scales, rotation, opacity, coefficients] : gaussians) {
        values.insert(values.end(),
                      {centre.x, centre.y, centre.z, coefficients[0].r, coefficients[0].g, coefficients[0].b,
                       std::log(opacity / (1 - opacity)), std::log(scales.x), std::log(scales.y), std::log(scales.z),
                       2 * rotation.w, 2 * rotation.x, 2 * rotation.y, 2 * rotation.z});
        for (int channel = 0; channel < 3; ++channel)
            for (size_t index = 1; index < coefficients.size(); ++index)
                values.push_back(coefficients[index][channel]);
    }
    return text + "end_header\n" + bytesOf(values);
}

GaussianTracer::GaussianTracer(const std::vector<FileGaussian>& gaussians, const Frame& frame,
                               const glm::dmat4& worldFromFile)
    : m_frame(frame) {
    const Camera& camera = frame.camera;
    const glm::dmat3 linear(worldFromFile);
    for (const FileGaussian& gaussian : gaussians) {
        const glm::dvec3 centre = transformed(worldFromFile, gaussian.centre);
        const double depth = camera.depthOf(centre);
        glm::dmat3 axes = linear * glm::mat3_cast(gaussian.rotation);
        for (int axis = 0; axis < 3; ++axis)
            axes[axis] *= gaussian.scales[axis];
        const glm::dmat3 covariance =
            axes * glm::transpose(axes) + glm::dmat3(0.3 * std::pow(pixelWidthAt(frame, depth), 2));
        const glm::dvec3 sight =
            camera.projection->traits().isParallel ? camera.placement.forward() : centre - camera.placement.location;
        if (depth > 0)
            m_nearestFirst.push_back({centre, glm::inverse(covariance),
                                      harmonicSum(gaussian.coefficients, glm::normalize(glm::inverse(linear) * sight)),
                                      gaussian.opacity, depth,
                                      3.5 * std::sqrt(covariance[0][0] + covariance[1][1] + covariance[2][2])});
    }
    std::ranges::sort(m_nearestFirst, {}, &Placed::depth);
}

GaussianTracer::Seen GaussianTracer::along(const Ray& ray, double nearest, double farthest) const {
    Seen seen;
    // Parallel rays show whole splats, even where the camera's plane passes through them.
    if (!m_frame.camera.projection->traits().isParallel)
        nearest = std::max(nearest, 0.0);
    const glm::dvec3 ahead = glm::normalize(ray.direction);
    for (const Placed& gaussian : m_nearestFirst) {
        // Written out, as vectors are slow without optimisation.
        const double x = gaussian.centre.x - ray.origin.x;
        const double y = gaussian.centre.y - ray.origin.y;
        const double z = gaussian.centre.z - ray.origin.z;
        const double along = x * ahead.x + y * ahead.y + z * ahead.z;
        if (x * x + y * y + z * z - along * along > gaussian.reach * gaussian.reach)
            continue;
        const glm::dvec3 weighted = gaussian.precision * ray.direction;
        const double densest = glm::dot(gaussian.centre - ray.origin, weighted) / glm::dot(ray.direction, weighted);
        if (densest <= nearest || densest >= farthest)
            continue;
        const glm::dvec3 point = ray.at(densest);
        const glm::dvec3 miss = point - gaussian.centre;
        const double opacity = gaussian.opacity * std::exp(-glm::dot(miss, gaussian.precision * miss) / 2);
        if (opacity < 1.0 / 255 || isCutAway(*m_frame.stage, point))
            continue;
        const double share = opacity * (1 - seen.colour.a);
        seen.colour += share * glm::dvec4(gaussian.colour, 1);
        seen.depth += share * m_frame.camera.depthOf(point);
    }
    return seen;
}

} // namespace oriel::test
