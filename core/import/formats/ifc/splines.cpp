#include "core/import/formats/ifc/splines.h"

#include "core/import/formats/ifc/placement.h"

namespace oriel::ifc {

SplineBasis::SplineBasis(double degree, size_t controlPoints, const Value& multiplicities, const Value& knots)
    : m_degree(size_t(std::clamp(degree, 1.0, double(highestDegree)))) {
    const size_t needed = controlPoints + m_degree + 1;
    const std::vector<double> counts = multiplicities.numbers();
    const std::vector<double> values = knots.numbers();
    for (size_t index = 0; index < std::min(counts.size(), values.size()) && m_knots.size() <= needed; ++index)
        m_knots.insert(m_knots.end(), size_t(std::clamp(counts[index], 0.0, double(needed))), values[index]);
    for (size_t index = 0; !knots && index < needed; ++index)
        m_knots.push_back(std::floor(double(std::clamp<size_t>(index, 1, needed - 2) - 1) / double(m_degree)));
    if (double(m_degree) != degree || controlPoints <= m_degree || m_knots.size() != needed ||
        !std::ranges::is_sorted(m_knots) || !(first() < last()))
        throw Error("a spline's knots do not fit its points");
}

size_t SplineBasis::spanOf(double at) const {
    const auto degree = std::ptrdiff_t(m_degree);
    return size_t(std::upper_bound(m_knots.begin() + degree + 1, m_knots.end() - degree - 1, at) - m_knots.begin()) - 1;
}

std::vector<double> SplineBasis::samples() const {
    const size_t spans = m_knots.size() - 2 * m_degree - 1;
    const size_t steps = m_degree == 1 ? 1 : std::clamp<size_t>(128 / spans, 3, 8 * m_degree);
    std::vector<double> parameters;
    for (size_t span = m_degree; span < m_degree + spans; ++span)
        for (size_t step = 0; step < steps && m_knots[span] < m_knots[span + 1]; ++step)
            parameters.push_back(glm::mix(m_knots[span], m_knots[span + 1], double(step) / double(steps)));
    parameters.push_back(last());
    return parameters;
}

std::vector<glm::dvec4> weightedPoints(const Value& points, const Value& weights) {
    const std::vector<double> factors = weights.numbers();
    std::vector<glm::dvec4> weighted;
    for (const Value& point : points.items()) {
        const double weight = weighted.size() < factors.size() ? factors[weighted.size()] : 1;
        weighted.emplace_back(pointOf(point) * weight, weight);
    }
    return weighted;
}

} // namespace oriel::ifc
