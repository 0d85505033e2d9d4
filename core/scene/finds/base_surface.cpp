// The algebraic form passes smoothly from a sphere or a cylinder to a plane as q goes to 0, so a nearly flat find is no
// special case. The normals give a first guess in closed form, and Gauss-Newton steps on true distances refine it.
#include "core/scene/finds/base_surface.h"

#include "core/scene/finds/least_squares.h"
#include "core/scene/query/spreads.h"

namespace oriel {

BaseSurface::BaseSurface(Shape shape, std::span<const SurfaceSample> samples) {
    Box box;
    for (const SurfaceSample& sample : samples)
        box.add(sample.point);
    m_centre = box.centre();
    m_size = box.diagonal() > 0 ? box.diagonal() / 2 : 1;
    std::vector<SurfaceSample> scaled(samples.begin(), samples.end());
    for (SurfaceSample& sample : scaled)
        sample.point = (sample.point - m_centre) / m_size;
    guess(shape, scaled);
    refine(shape == Shape::Plane ? 4 : (shape == Shape::Sphere ? 5 : 8), scaled);
}

double BaseSurface::distanceBy(const Terms& terms, glm::dvec3 point) {
    glm::dvec3 linear(terms[1], terms[2], terms[3]);
    if (const glm::dvec3 along(terms[5], terms[6], terms[7]); along != glm::dvec3(0)) {
        const glm::dvec3 axis = glm::normalize(along);
        point -= axis * glm::dot(axis, point);
        linear -= axis * glm::dot(axis, linear);
    }
    const double value = terms[0] + glm::dot(linear + terms[4] * point, point);
    const double steepnessOnSurface = std::sqrt(std::max(glm::dot(linear, linear) - 4 * terms[0] * terms[4], 1e-18));
    return 2 * value / (glm::length(linear + 2 * terms[4] * point) + steepnessOnSurface);
}

void BaseSurface::guess(Shape shape, std::span<const SurfaceSample> samples) {
    glm::dvec3 axis(0);
    if (shape == Shape::Cylinder) {
        glm::dmat3 turning(0);
        for (const SurfaceSample& sample : samples)
            turning += glm::outerProduct(sample.normal, sample.normal);
        axis = eigenvectorsOf(turning)[2].axis;
    }
    glm::dvec3 point(0);
    glm::dvec3 normal(0);
    double pointDotNormal = 0;
    double pointSquared = 0;
    const double share = 1 / double(samples.size());
    for (const SurfaceSample& sample : samples) {
        const glm::dvec3 across = sample.point - axis * glm::dot(axis, sample.point);
        point += share * across;
        normal += share * sample.normal;
        pointDotNormal += share * glm::dot(across, sample.normal);
        pointSquared += share * glm::dot(across, across);
    }
    const double spread = std::max(pointSquared - glm::dot(point, point), 1e-12);
    const double bend = shape == Shape::Plane ? 0 : (pointDotNormal - glm::dot(point, normal)) / spread;
    const glm::dvec3 linear = normal - bend * point;
    m_terms = {-glm::dot(linear, point) - bend / 2 * pointSquared,
               linear.x,
               linear.y,
               linear.z,
               bend / 2,
               axis.x,
               axis.y,
               axis.z};
}

void BaseSurface::refine(size_t freeTerms, std::span<const SurfaceSample> samples) {
    constexpr double nudge = 1e-6;
    std::vector<double> errors(samples.size());
    for (int round = 0; round < 20; ++round) {
        std::ranges::transform(samples, errors.begin(),
                               [&](const SurfaceSample& sample) { return distanceBy(m_terms, sample.point); });
        m_deviation = std::max(robustDeviation(errors), 1e-7);
        LeastSquares<std::tuple_size_v<Terms>> step;
        for (size_t index = 0; index < samples.size(); ++index) {
            Terms growth{};
            for (size_t term = 0; term < freeTerms; ++term) {
                Terms nudged = m_terms;
                nudged[term] += nudge;
                growth[term] = (distanceBy(nudged, samples[index].point) - errors[index]) / nudge;
            }
            step.add(growth, -errors[index], inlierWeight(errors[index], m_deviation));
        }
        // Scaling all terms changes nothing, nor does a part of l along the axis: this keeps the step from trying.
        for (size_t term = 0; term < freeTerms; ++term) {
            Terms alone{};
            alone[term] = 1;
            step.add(alone, 0, 1e-6 * double(samples.size()));
        }
        const Terms change = step.solve();
        for (size_t term = 0; term < freeTerms; ++term)
            m_terms[term] += change[term];
    }
}

} // namespace oriel
