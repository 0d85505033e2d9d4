#include "core/import/formats/ifc/curves.h"

namespace oriel::ifc {

void Curve::add(glm::dvec3 point, double parameter) {
    checkShapeSize(points.size());
    if (!std::isfinite(parameter))
        throw Error("a curve has no usable length");
    points.push_back(point);
    parameters.push_back(parameter);
}

void Curve::append(const Curve& piece) {
    const double start = points.empty() ? 0 : parameters.back();
    startWay = points.empty() ? piece.startWay : startWay;
    endWay = piece.endWay;
    for (size_t index = 0; index < piece.points.size(); ++index)
        add(piece.points[index], start + piece.parameters[index]);
}

glm::dvec3 Curve::at(double parameter) const {
    const auto next =
        size_t(std::lower_bound(parameters.begin() + 1, parameters.end() - 1, parameter) - parameters.begin());
    const double width = parameters[next] - parameters[next - 1];
    return glm::mix(points[next - 1], points[next], width > 0 ? (parameter - parameters[next - 1]) / width : 0);
}

Curve Curve::part(double from, double to) const {
    Curve piece;
    piece.add(at(from), 0);
    for (size_t step = 0; step < points.size(); ++step) {
        const size_t index = from <= to ? step : points.size() - 1 - step;
        if (parameters[index] > std::min(from, to) && parameters[index] < std::max(from, to))
            piece.add(points[index], std::abs(parameters[index] - from));
    }
    piece.add(at(to), std::abs(to - from));
    const auto wayAt = [&](double end) {
        const glm::dvec3 way =
            end == parameters.front() ? startWay : (end == parameters.back() ? endWay : glm::dvec3(0));
        return from <= to ? way : -way;
    };
    piece.startWay = wayAt(from);
    piece.endWay = wayAt(to);
    return piece;
}

Polyline withoutRepeats(Polyline points, double tolerance, bool isRing) {
    const auto coincide = [=](glm::dvec3 one, glm::dvec3 other) { return glm::distance(one, other) <= tolerance; };
    points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
    while (isRing && points.size() > 1 && coincide(points.front(), points.back()))
        points.pop_back();
    return points;
}

Polyline rounded(const Polyline& corners, std::span<const double> radii, const Modelling& modelling) {
    Polyline points;
    const size_t count = corners.size();
    for (size_t index = 0; index < count; ++index) {
        const glm::dvec3 corner = corners[index];
        const size_t before = (index + count - 1) % count;
        const size_t after = (index + 1) % count;
        const glm::dvec3 in = glm::normalize(corner - corners[before]);
        const glm::dvec3 out = glm::normalize(corners[after] - corner);
        const double turn = std::acos(std::clamp(glm::dot(in, out), -1.0, 1.0));
        if (!(radii[index] > 0 && turn > 1e-6 && turn < M_PI - 1e-6)) {
            points.push_back(corner);
            continue;
        }
        const auto roomTowards = [&](size_t other) {
            return glm::distance(corner, corners[other]) * radii[index] / (radii[index] + std::max(radii[other], 0.0));
        };
        const double setBack = std::min({radii[index] * std::tan(turn / 2), roomTowards(before), roomTowards(after)});
        const double radius = setBack / std::tan(turn / 2);
        const glm::dvec3 inwards = glm::normalize(out - in * glm::dot(in, out));
        const size_t chords = modelling.chords(radius, turn);
        for (size_t step = 0; step <= chords; ++step) {
            const double angle = turn * double(step) / double(chords);
            points.push_back(corner + in * (radius * std::sin(angle) - setBack) +
                             inwards * radius * (1 - std::cos(angle)));
        }
    }
    return points;
}

Polyline offsetLine(const Polyline& line, double distance) {
    Polyline moved;
    for (size_t index = 0; line.size() > 1 && index < line.size(); ++index) {
        const auto wayOf = [&](size_t end) {
            end = std::clamp<size_t>(end, 1, line.size() - 1);
            return glm::normalize(line[end] - line[end - 1]);
        };
        const glm::dvec3 in = wayOf(index);
        const glm::dvec3 out = wayOf(index + 1);
        const glm::dvec3 mitre = (in + out) / std::max(1 + glm::dot(in, out), 0.02);
        moved.push_back(line[index] + distance * glm::dvec3(-mitre.y, mitre.x, 0));
    }
    return moved;
}

} // namespace oriel::ifc
