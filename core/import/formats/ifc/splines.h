#pragma once

#include "core/import/formats/ifc/step_file.h"

#include <glm/glm.hpp>

#include <array>

namespace oriel::ifc {

/// The basis functions of a B-spline in one direction.
class SplineBasis {
public:
    /// With no knots it is a chain of Bézier arcs. Throws Error.
    SplineBasis(double degree, size_t controlPoints, const Value& multiplicities, const Value& knots);

    double first() const { return m_knots[m_degree]; }
    double last() const { return m_knots[m_knots.size() - m_degree - 1]; }
    /// Parameters from first to last, close enough together to follow the curve.
    std::vector<double> samples() const;

    /// De Boor's algorithm. `control` gives a control point, times its weight and with that as w.
    template <class Control>
    glm::dvec4 blend(double at, Control control) const {
        const size_t span = spanOf(at);
        std::array<glm::dvec4, highestDegree + 1> points;
        for (size_t index = 0; index <= m_degree; ++index)
            points[index] = control(span - m_degree + index);
        for (size_t round = 1; round <= m_degree; ++round)
            for (size_t index = m_degree; index >= round; --index) {
                const double low = m_knots[span - m_degree + index];
                const double width = m_knots[span + 1 + index - round] - low;
                points[index] = glm::mix(points[index - 1], points[index], width > 0 ? (at - low) / width : 0);
            }
        return points[m_degree];
    }

private:
    static constexpr size_t highestDegree = 25;
    size_t spanOf(double at) const;

    size_t m_degree;
    std::vector<double> m_knots;
};

/// For `SplineBasis::blend`. `weights` may be absent. Throws Error.
std::vector<glm::dvec4> weightedPoints(const Value& points, const Value& weights);

} // namespace oriel::ifc
