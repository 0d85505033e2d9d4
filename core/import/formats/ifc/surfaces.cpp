#include "core/import/formats/ifc/surfaces.h"

#include "core/import/formats/ifc/placement.h"
#include "core/import/formats/ifc/splines.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::ifc {
namespace {

/// The least and the greatest distance of some points along a line.
std::pair<double, double> extentAlong(const Polyline& points, glm::dvec3 origin, glm::dvec3 way) {
    Box extent;
    for (const glm::dvec3& point : points)
        extent.add(glm::dvec3(glm::dot(point - origin, way)));
    return {extent.min.x, extent.max.x};
}

/// The part of an endless line that reaches as far along an axis as some points do. It makes a cone or a cylinder.
Polyline stretchOfLine(const Polyline& line, const Value& axis, const glm::dmat4& lineFromPoints, Polyline points,
                       double margin) {
    for (glm::dvec3& point : points)
        point = transformed(lineFromPoints, point);
    const glm::dvec3 way = directionOf(axis[1], {0, 0, 1});
    const auto [low, high] = extentAlong(points, line[0], way);
    const double rise = glm::dot(line[1] - line[0], way);
    if (!(std::abs(rise) > 0 && low <= high))
        return line;
    // A face with one rim runs on to the apex, where the line is nearest to the axis.
    const glm::dvec3 offset = glm::cross(line[0] - pointOf(axis[0]), way);
    const glm::dvec3 drift = glm::cross(line[1] - line[0], way);
    const double apex = -glm::dot(offset, drift) / glm::dot(drift, drift);
    double from = std::min((low - margin) / rise, (high + margin) / rise);
    double to = std::max((low - margin) / rise, (high + margin) / rise);
    if (glm::length(drift) > 1e-3 * std::abs(rise))
        (apex < (from + to) / 2 ? from : to) = apex;
    return {glm::mix(line[0], line[1], from), glm::mix(line[0], line[1], to)};
}

} // namespace

Surface::Surface(Value surface, const Polyline& near, Modelling& modelling) : m_tolerance(modelling.tolerance()) {
    if (surface.is("IFCRECTANGULARTRIMMEDSURFACE") && !near.empty())
        surface = surface[0];
    if (surface.is("IFCCYLINDRICALSURFACE", "IFCSPHERICALSURFACE", "IFCTOROIDALSURFACE"))
        defineElementary(surface, near);
    else if (surface.is("IFCSURFACEOFLINEAREXTRUSION", "IFCSURFACEOFREVOLUTION"))
        defineSwept(surface, near, modelling);
    else if (surface.is("IFCBSPLINESURFACEWITHKNOTS", "IFCRATIONALBSPLINESURFACEWITHKNOTS"))
        defineSpline(surface);
    else
        refuse(surface);
    if (!(low.x < high.x && low.y < high.y))
        throw Error("a curved face has no area");
    survey();
}

void Surface::defineElementary(const Value& surface, const Polyline& near) {
    const glm::dmat4 frame = frameOf(surface[0]);
    const bool isSphere = surface.is("IFCSPHERICALSURFACE");
    const double major = isSphere ? 0 : surface[1].number();
    const double minor = isSphere ? surface[1].number() : surface[2].numberOr(0);
    const bool isCylinder = surface.is("IFCCYLINDRICALSURFACE");
    low = {0, isSphere ? -M_PI / 2 : 0};
    high = {fullTurn, isSphere ? M_PI / 2 : fullTurn};
    if (isCylinder)
        std::tie(low.y, high.y) = extentAlong(near, glm::dvec3(frame[3]), glm::dvec3(frame[2]));
    m_function = [=](glm::dvec2 at) {
        const double radius = major + minor * std::cos(at.y);
        return transformed(
            frame, {radius * std::cos(at.x), radius * std::sin(at.x), isCylinder ? at.y : minor * std::sin(at.y)});
    };
}

void Surface::defineSwept(const Value& surface, const Polyline& near, Modelling& modelling) {
    const glm::dmat4 frame = frameOf(surface[1]);
    const Value generator = surface[0][2];
    Polyline points = withoutRepeats(curveOf(generator, modelling).points, m_tolerance, false);
    if (points.size() < 2)
        throw Error("a curved face has no area");
    if (generator.is("IFCLINE") && surface.is("IFCSURFACEOFREVOLUTION"))
        points = stretchOfLine(points, surface[2], glm::inverse(frame), near, modelling.sag());
    Curve curve;
    for (size_t index = 0; index < points.size(); ++index)
        curve.add(transformed(frame, points[index]),
                  index == 0 ? 0 : curve.parameters.back() + glm::distance(points[index - 1], points[index]));
    const int cells = int(std::clamp<size_t>(points.size(), 12, 200));
    if (surface.is("IFCSURFACEOFLINEAREXTRUSION")) {
        const glm::dvec3 way = glm::dmat3(frame) * directionOf(surface[2], {0, 0, 1});
        const auto [nearLow, nearHigh] = extentAlong(near, curve.points[0], way);
        const auto [curveLow, curveHigh] = extentAlong(curve.points, curve.points[0], way);
        low = {0, nearLow - curveHigh - modelling.sag()};
        high = {curve.parameters.back(), nearHigh - curveLow + modelling.sag()};
        m_cells.x = cells;
        m_function = [=](glm::dvec2 at) { return curve.at(at.x) + at.y * way; };
        return;
    }
    const glm::dvec3 pivot = transformed(frame, pointOf(surface[2][0]));
    const glm::dvec3 axis = glm::dmat3(frame) * directionOf(surface[2][1], {0, 0, 1});
    high = {fullTurn, curve.parameters.back()};
    m_cells.y = cells;
    m_function = [=](glm::dvec2 at) {
        return pivot + transformed(glm::rotate(glm::dmat4(1), at.x, axis), curve.at(at.y) - pivot);
    };
}

void Surface::defineSpline(const Value& surface) {
    const std::vector<Value> weights = surface[12].items();
    std::vector<std::vector<glm::dvec4>> rows;
    for (const Value& row : surface[2].items()) {
        rows.push_back(weightedPoints(row, rows.size() < weights.size() ? weights[rows.size()] : Value()));
        if (rows.back().size() != rows[0].size())
            throw Error("a spline's rows differ in length");
    }
    const SplineBasis across(surface[0].number(), rows.size(), surface[7], surface[9]);
    const SplineBasis along(surface[1].number(), rows[0].size(), surface[8], surface[10]);
    low = {across.first(), along.first()};
    high = {across.last(), along.last()};
    m_cells = glm::clamp(2 * glm::ivec2(rows.size(), rows[0].size()), 8, 64);
    m_function = [=](glm::dvec2 at) {
        const glm::dvec4 point = across.blend(
            at.x, [&](size_t row) { return along.blend(at.y, [&](size_t column) { return rows[row][column]; }); });
        return glm::dvec3(point) / point.w;
    };
}

void Surface::survey() {
    for (int axis = 0; axis < 2; ++axis) {
        isPeriodic[axis] = std::ranges::all_of(std::array{0.2, 0.5, 0.9}, [&](double share) {
            glm::dvec2 start = glm::mix(low, high, share);
            glm::dvec2 end = start;
            start[axis] = low[axis];
            end[axis] = high[axis];
            return glm::distance(m_function(start), m_function(end)) < m_tolerance;
        });
    }
    pace = {0, 0};
    for (int column = 0; column < m_cells.x; ++column)
        for (int row = 0; row < m_cells.y; ++row) {
            const glm::dvec2 place = glm::mix(low, high, (glm::dvec2(column, row) + 0.5) / glm::dvec2(m_cells));
            m_samples.emplace_back(place, at(place));
            if (column % 3 == 0 && row % 3 == 0)
                pace += glm::dvec2(glm::length(slope(place, 0)), glm::length(slope(place, 1)));
        }
    const glm::ivec2 measured = (m_cells + 2) / 3;
    pace /= measured.x * measured.y;
    if (!(pace.x > 0 && pace.y > 0 && glm::length(pace * (high - low)) < 1e14))
        throw Error("a curved face has no usable size");
}

glm::dvec3 Surface::at(glm::dvec2 parameters) const {
    return m_function(glm::mix(parameters, low + glm::mod(parameters - low, high - low), isPeriodic));
}

glm::dvec3 Surface::slope(glm::dvec2 parameters, int axis) const {
    glm::dvec2 step(0);
    step[axis] = 1e-5 * (high - low)[axis];
    return (at(parameters + step) - at(parameters - step)) / (2 * step[axis]);
}

glm::dvec3 Surface::normalAt(glm::dvec2 parameters) const {
    return glm::normalize(glm::cross(slope(parameters, 0), slope(parameters, 1)));
}

bool Surface::collapses(glm::dvec2 parameters, int axis) const {
    return glm::length(slope(parameters, axis)) < 1e-3 * pace[axis];
}

/// Gauss and Newton's method, with steps halved until they help.
glm::dvec2 Surface::descend(glm::dvec2 parameters, glm::dvec3 point) const {
    glm::dvec3 miss = point - at(parameters);
    for (int round = 0; round < 20 && glm::length(miss) > m_tolerance / 100; ++round) {
        const glm::dmat2x3 slopes(slope(parameters, 0) / pace.x, slope(parameters, 1) / pace.y);
        glm::dvec2 step = glm::inverse(glm::transpose(slopes) * slopes + glm::dmat2(1e-12)) * (miss * slopes) / pace;
        const double before = glm::length(miss);
        for (int halvings = 0; halvings < 6 && glm::length(miss) >= before; ++halvings, step /= 2) {
            const glm::dvec2 next = glm::mix(glm::clamp(parameters + step, low, high), parameters + step, isPeriodic);
            if (const glm::dvec3 nextMiss = point - at(next); glm::length(nextMiss) < before) {
                parameters = next;
                miss = nextMiss;
            }
        }
        if (glm::length(miss) > 0.999 * before)
            break;
    }
    return parameters;
}

glm::dvec2 Surface::parametersOf(glm::dvec3 point) const {
    const auto nearest = std::ranges::min_element(
        m_samples, {}, [&](const auto& sample) { return glm::dot(sample.second - point, sample.second - point); });
    return descend(nearest->first, point);
}

} // namespace oriel::ifc
