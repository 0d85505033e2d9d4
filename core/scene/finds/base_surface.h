#pragma once

#include "core/scene/finds/surface_samples.h"

#include <span>

namespace oriel {

/// A plane, a cylinder or a sphere that most of some samples lie on.
class BaseSurface {
public:
    enum class Shape { Plane, Cylinder, Sphere };

    /// Marks, edges and whatever else lies off the surface are passed over. The samples must not be empty.
    BaseSurface(Shape shape, std::span<const SurfaceSample> samples);

    /// Positive on the side to which the normals point.
    double heightOf(glm::dvec3 point) const { return m_size * distanceBy(m_terms, (point - m_centre) / m_size); }
    /// The standard deviation of the samples that lie on it.
    double deviation() const { return m_size * m_deviation; }

private:
    /// The surface is where c + l·p + q·(|p|² − (a·p)²) is 0: c, then l, then q, then a, which is a cylinder's axis.
    using Terms = std::array<double, 8>;

    static double distanceBy(const Terms& terms, glm::dvec3 point);
    void guess(Shape shape, std::span<const SurfaceSample> samples);
    void refine(size_t freeTerms, std::span<const SurfaceSample> samples);

    glm::dvec3 m_centre{0};
    double m_size = 0;
    Terms m_terms{};
    double m_deviation = 0;
};

} // namespace oriel
