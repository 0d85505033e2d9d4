#include "core/import/formats/ifc/alignment.h"

#include "core/import/formats/ifc/placement.h"

#include <functional>

namespace oriel::ifc {
namespace {

/// The direction of a curve, in radians, by the distance along it.
std::function<double(double)> headingOf(const Value& curve, double length) {
    const auto power = [](double term, double distance, double order) {
        return term == 0 ? 0 : std::copysign(1.0, term) * std::pow(distance / std::abs(term), order) / order;
    };
    if (curve.is("IFCLINE"))
        return [](double) { return 0.0; };
    const double first = curve[1].numberOr(0);
    const double second = curve[2].numberOr(0);
    if (curve.is("IFCCIRCLE", "IFCCLOTHOID"))
        return [=, order = curve.is("IFCCIRCLE") ? 1 : 2](double at) { return power(first, at, order); };
    if (curve.is("IFCCOSINESPIRAL"))
        return [=](double at) { return power(second, at, 1) + length / (M_PI * first) * std::sin(M_PI * at / length); };
    if (curve.is("IFCSINESPIRAL"))
        return [=, third = curve[3].numberOr(0)](double at) {
            return power(third, at, 1) + power(second, at, 2) -
                   length / (fullTurn * first) * std::cos(fullTurn * at / length);
        };
    if (!curve.type().ends_with("ORDERPOLYNOMIALSPIRAL"))
        refuse(curve);
    std::vector<double> terms(curve.type().starts_with("IFCSECOND") ? 3 : curve.type().starts_with("IFCTHIRD") ? 4 : 8);
    for (size_t index = 0; index < terms.size(); ++index)
        terms[index] = curve[terms.size() - index].numberOr(0);
    return [=](double at) {
        double heading = 0;
        for (size_t index = 0; index < terms.size(); ++index)
            heading += power(terms[index], at, double(index + 1));
        return heading;
    };
}

/// From the origin along +x, in steps of equal length.
Polyline walkAlong(const Value& curve, double start, double length, size_t steps) {
    const double step = length / double(steps);
    Polyline points = {glm::dvec3(0)};
    if (curve.is("IFCPOLYNOMIALCURVE")) {
        const auto slopeOf = [](const std::vector<double>& coefficients, double at) {
            double slope = 0;
            for (size_t order = std::min<size_t>(coefficients.size(), 16); order-- > 1;)
                slope = slope * at + double(order) * coefficients[order];
            return slope;
        };
        const std::vector<double> xs = curve[1].numbers();
        const std::vector<double> ys = curve[2].numbers();
        const auto tangent = [&](double at) { return glm::dvec3(slopeOf(xs, at), slopeOf(ys, at), 0); };
        const glm::dmat4 back = glm::transpose(frameAt({}, {0, 0, 1}, tangent(start)));
        for (double at = start; points.size() <= steps;) {
            const glm::dvec3 way = tangent(at + step / 2 / glm::length(tangent(at)));
            at += step / glm::length(way);
            points.push_back(points.back() + transformed(back, glm::normalize(way)) * std::abs(step));
        }
        return points;
    }
    const auto heading = headingOf(curve, length);
    const auto way = [&](double at) {
        const double angle = heading(start + at * step) - heading(start);
        return glm::dvec3(std::cos(angle), std::sin(angle), 0);
    };
    for (size_t index = 0; index < steps; ++index) { // Simpson's rule.
        const auto at = double(index);
        points.push_back(points.back() + (way(at) + 4.0 * way(at + 0.5) + way(at + 1)) * std::abs(step) / 6.0);
    }
    return points;
}

Curve chainOf(const Value& segments, const Modelling& modelling) {
    Curve chain;
    double distance = 0;
    for (const Value& segment : segments.items()) {
        const Value parent = segment[4];
        const bool isAngle = parent.is("IFCCIRCLE") && segment[3].is("IFCPARAMETERVALUE");
        const double length = segment[3].number() * (isAngle ? parent[1].number() * modelling.units.radians : 1);
        if (length == 0)
            continue;
        const double metres = std::abs(length) * modelling.units.metres;
        const auto steps = size_t(parent.is("IFCLINE") ? 1 : std::clamp(metres, 16.0, 2000.0));
        const glm::dmat4 frame = frameOf(segment[1]);
        const Polyline points = walkAlong(parent, segment[2].number(), length, steps);
        for (size_t index = chain.points.empty() ? 0 : 1; index <= steps; ++index)
            chain.add(transformed(frame, points[index]), distance + std::abs(length) * double(index) / double(steps));
        distance += std::abs(length);
    }
    if (chain.points.size() < 2)
        throw Error("an alignment has no length");
    return chain;
}

/// `base` at its own stations and those of `offsets`, moved by these. Beyond their ends they stay as they are.
template <class Move>
Curve displaced(const Curve& base, const Curve& offsets, Move move) {
    std::vector<double> stations = base.parameters;
    for (const double station : offsets.parameters)
        stations.push_back(std::clamp(station, base.parameters.front(), base.parameters.back()));
    std::ranges::sort(stations);
    stations.erase(std::unique(stations.begin(), stations.end()), stations.end());
    Curve curve;
    for (const double station : stations)
        curve.add(move(station,
                       offsets.at(std::min(std::max(station, offsets.parameters.front()), offsets.parameters.back()))),
                  station);
    return curve;
}

} // namespace

bool isAlignmentCurve(const Value& curve) {
    return curve.is("IFCGRADIENTCURVE", "IFCSEGMENTEDREFERENCECURVE", "IFCOFFSETCURVEBYDISTANCES") ||
           (curve.is("IFCCOMPOSITECURVE") && curve[0][0].is("IFCCURVESEGMENT"));
}

Curve alignmentOf(const Value& curve, Modelling& modelling) {
    if (curve.is("IFCCOMPOSITECURVE"))
        return chainOf(curve[0], modelling);
    if (curve.is("IFCSEGMENTEDREFERENCECURVE")) {
        modelling.shortfall = {Shortfall::Level, "the cant of a railway is not read"};
        return curveOf(curve[2], modelling);
    }
    Curve offsets;
    if (curve.is("IFCGRADIENTCURVE")) {
        for (const glm::dvec3& point : chainOf(curve[0], modelling).points)
            offsets.add({0, 0, point.y}, point.x);
        const Curve plan = curveByDistance(curve[2], modelling);
        return displaced(plan, offsets, [&](double station, glm::dvec3 height) { return plan.at(station) + height; });
    }
    for (const Value& point : curve[1].items())
        offsets.add(offsetsOf(point), point[0].number());
    if (offsets.points.empty())
        refuse(Value());
    offsets.add(offsets.points.back(), offsets.parameters.back());
    const Curve base = curveByDistance(curve[0], modelling);
    return displaced(base, offsets,
                     [&](double station, glm::dvec3 offset) { return transformed(frameAlong(base, station), offset); });
}

Curve curveByDistance(const Value& curve, Modelling& modelling) {
    Curve path = curveOf(curve, modelling);
    if (isAlignmentCurve(curve))
        return path;
    path.parameters[0] = 0;
    for (size_t index = 1; index < path.points.size(); ++index)
        path.parameters[index] = path.parameters[index - 1] + glm::distance(path.points[index - 1], path.points[index]);
    return path;
}

glm::dmat4 frameAlong(const Curve& curve, double distance) {
    const double step = 1e-6 * (curve.parameters.back() - curve.parameters.front());
    const glm::dvec3 ahead = glm::normalize(curve.at(distance + step) - curve.at(distance - step));
    const glm::dvec3 up = glm::dvec3(frameAt({}, ahead, {0, 0, 1})[0]);
    return frameAt(curve.at(distance), up, ahead);
}

glm::dvec3 offsetsOf(const Value& point) {
    return {point[3].numberOr(0), point[1].numberOr(0), point[2].numberOr(0)};
}

glm::dmat4 linearFrameOf(const Value& placement, Modelling& modelling) {
    const Value point = placement[0];
    if (!point.is("IFCPOINTBYDISTANCEEXPRESSION"))
        refuse(point);
    const Curve path =
        point[0].is("IFCPARAMETERVALUE") ? curveOf(point[4], modelling) : curveByDistance(point[4], modelling);
    const glm::dmat4 frame = frameAlong(path, point[0].number());
    return frameAt(transformed(frame, offsetsOf(point)), directionOf(placement[1], glm::dvec3(frame[2])),
                   directionOf(placement[2], glm::dvec3(frame[0])));
}

} // namespace oriel::ifc
