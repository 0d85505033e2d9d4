#include "core/import/formats/ifc/curves.h"

#include "core/import/formats/ifc/alignment.h"
#include "core/import/formats/ifc/placement.h"
#include "core/import/formats/ifc/splines.h"

namespace oriel::ifc {
namespace {

bool isConic(const Value& curve) {
    return curve.is("IFCCIRCLE", "IFCELLIPSE");
}

/// The curve is the image of the unit circle under this.
glm::dmat4 frameOfConic(const Value& conic) {
    glm::dmat4 frame = frameOf(conic[0]);
    frame[0] *= conic[1].number();
    frame[1] *= conic[2].numberOr(conic[1].number());
    return frame;
}

Curve arcOf(const glm::dmat4& frame, double start, double sweep, const Modelling& modelling) {
    const size_t chords = modelling.chords(std::max(glm::length(frame[0]), glm::length(frame[1])), sweep);
    Curve arc;
    for (size_t step = 0; step <= chords; ++step) {
        const double angle = sweep * double(step) / double(chords);
        arc.add(transformed(frame, {std::cos(start + angle), std::sin(start + angle), 0}),
                std::abs(angle) / modelling.units.radians);
    }
    const auto wayAt = [&](double angle) {
        return glm::normalize(glm::dmat3(frame) * glm::dvec3(-std::sin(angle), std::cos(angle), 0) * sweep);
    };
    arc.startWay = wayAt(start);
    arc.endWay = wayAt(start + sweep);
    return arc;
}

Curve countedFromZero(const Polyline& points) {
    Curve curve;
    for (const glm::dvec3& point : points)
        curve.add(point, double(curve.points.size()));
    return curve;
}

/// Its parameter runs from 0 to 1.
Curve arcThrough(glm::dvec3 first, glm::dvec3 middle, glm::dvec3 last, const Modelling& modelling) {
    const glm::dvec3 a = middle - first;
    const glm::dvec3 b = last - first;
    const glm::dvec3 normal = glm::cross(a, b);
    if (!(glm::length(normal) > 1e-7 * glm::length(a) * glm::length(b)))
        return {{first, middle, last}, {0, 0.5, 1}};
    const glm::dvec3 centre =
        first + glm::cross(glm::dot(a, a) * b - glm::dot(b, b) * a, normal) / (2 * glm::dot(normal, normal));
    const glm::dvec3 x = first - centre;
    const glm::dvec3 y = glm::cross(glm::normalize(normal), x);
    const double angle = std::atan2(glm::dot(last - centre, y), glm::dot(last - centre, x));
    const glm::dmat4 frame(glm::dvec4(x, 0), glm::dvec4(y, 0), glm::dvec4(0), glm::dvec4(centre, 1));
    Curve arc = arcOf(frame, 0, angle > 0 ? angle : angle + fullTurn, modelling);
    arc.points.front() = first;
    arc.points.back() = last;
    for (size_t index = 0; index < arc.points.size(); ++index)
        arc.parameters[index] = double(index) / double(arc.points.size() - 1);
    return arc;
}

Curve indexedCurve(const Value& source, const Modelling& modelling) {
    const Polyline points = pointsOf(source[0]);
    const std::vector<Value> segments = source[1].items();
    if (segments.empty())
        return countedFromZero(points);
    Curve curve;
    for (const Value& segment : segments) {
        Polyline run;
        for (const double position : segment.numbers())
            run.push_back(points[checkedIndex(position, points.size())]);
        const bool isArc = segment.is("IFCARCINDEX") && run.size() == 3;
        curve.append(isArc ? arcThrough(run[0], run[1], run[2], modelling) : countedFromZero(run));
    }
    return curve;
}

Curve compositeCurve(const Value& source, Modelling& modelling) {
    Curve curve;
    for (const Value& segment : source[0].items()) {
        const Curve piece = curveOf(segment[2], modelling);
        const double first = piece.parameters.front();
        const double last = piece.parameters.back();
        bool isBackward = segment[1].isFalse();
        // Exporters often get the sense wrong; an end that meets the curve so far settles it.
        const auto meets = [&](glm::dvec3 end) { return glm::distance(end, curve.points.back()) < modelling.sag(); };
        if (!curve.points.empty() && meets(piece.points.front()) != meets(piece.points.back()))
            isBackward = meets(piece.points.back());
        curve.append(isBackward ? piece.part(last, first) : piece.part(first, last));
    }
    return curve;
}

Curve splineCurve(const Value& source) {
    const bool hasKnots = source.type().ends_with("KNOTS");
    const std::vector<glm::dvec4> points = weightedPoints(source[1], source[hasKnots ? 8 : 5]);
    const SplineBasis basis(source[0].number(), points.size(), hasKnots ? source[5] : Value(), source[6]);
    Curve curve;
    for (const double parameter : basis.samples()) {
        const glm::dvec4 point = basis.blend(parameter, [&](size_t index) { return points[index]; });
        curve.add(glm::dvec3(point) / point.w, parameter);
    }
    return curve;
}

Curve anyCurve(const Value& curve, Modelling& modelling) {
    if (curve.is("IFCPOLYLINE")) {
        Polyline points;
        for (const Value& point : curve[0].items())
            points.push_back(pointOf(point));
        return countedFromZero(points);
    }
    if (curve.is("IFCINDEXEDPOLYCURVE"))
        return indexedCurve(curve, modelling);
    if (isConic(curve))
        return arcOf(frameOfConic(curve), 0, fullTurn, modelling);
    if (curve.is("IFCLINE"))
        return countedFromZero(
            {pointOf(curve[0]), pointOf(curve[0]) + directionOf(curve[1][0], {1, 0, 0}) * curve[1][1].number()});
    if (curve.is("IFCTRIMMEDCURVE")) {
        const bool prefersPoints = curve[4].text() != "PARAMETER";
        const auto chosen = [&](const Value& trim) {
            return trim[1] && trim[1].is("IFCCARTESIANPOINT") == prefersPoints ? trim[1] : trim[0];
        };
        return trimmedCurve(curve[0], chosen(curve[1]), chosen(curve[2]), !curve[3].isFalse(), modelling);
    }
    if (isAlignmentCurve(curve))
        return alignmentOf(curve, modelling);
    if (curve.is("IFCCOMPOSITECURVE", "IFC2DCOMPOSITECURVE", "IFCCOMPOSITECURVEONSURFACE", "IFCBOUNDARYCURVE",
                 "IFCOUTERBOUNDARYCURVE"))
        return compositeCurve(curve, modelling);
    if (curve.is("IFCBSPLINECURVEWITHKNOTS", "IFCRATIONALBSPLINECURVEWITHKNOTS", "IFCBEZIERCURVE",
                 "IFCRATIONALBEZIERCURVE"))
        return splineCurve(curve);
    if (curve.is("IFCSURFACECURVE", "IFCSEAMCURVE", "IFCINTERSECTIONCURVE"))
        return curveOf(curve[0], modelling);
    if (curve.is("IFCOFFSETCURVE2D"))
        return countedFromZero(offsetLine(
            withoutRepeats(curveOf(curve[0], modelling).points, modelling.tolerance(), false), curve[1].number()));
    refuse(curve);
}

/// Of the nearest point.
double parameterOf(const Curve& curve, glm::dvec3 point) {
    double least = HUGE_VAL;
    double parameter = 0;
    for (size_t index = 1; index < curve.points.size(); ++index) {
        const glm::dvec3 start = curve.points[index - 1];
        const glm::dvec3 chord = curve.points[index] - start;
        const double share = std::clamp(glm::dot(point - start, chord) / glm::dot(chord, chord), 0.0, 1.0);
        if (const double distance = glm::distance(start + share * chord, point); distance < least) {
            least = distance;
            parameter = glm::mix(curve.parameters[index - 1], curve.parameters[index], share);
        }
    }
    return parameter;
}

Curve trimmedConic(const Value& conic, const Value& from, const Value& to, bool isForward, const Modelling& modelling) {
    const glm::dmat4 frame = frameOfConic(conic);
    const auto angleOf = [&](const Value& trim) {
        if (trim.id() == 0)
            return trim.number() * modelling.units.radians;
        const glm::dvec4 offset = glm::dvec4(pointOf(trim), 1) - frame[3];
        return std::atan2(glm::dot(offset, frame[1]) / glm::dot(frame[1], frame[1]),
                          glm::dot(offset, frame[0]) / glm::dot(frame[0], frame[0]));
    };
    const double sense = isForward ? 1 : -1;
    const double sweep = glm::mod(sense * (angleOf(to) - angleOf(from)), fullTurn);
    return arcOf(frame, angleOf(from), sense * (sweep > 1e-7 ? sweep : fullTurn), modelling);
}

} // namespace

Curve curveOf(const Value& curve, Modelling& modelling) {
    const Modelling::Nested nested(modelling);
    Curve result = anyCurve(curve, modelling);
    if (result.points.size() < 2)
        throw Error("a curve has fewer than two points");
    return result;
}

Curve trimmedCurve(const Value& curve, const Value& from, const Value& to, bool isForward, Modelling& modelling) {
    if (isConic(curve))
        return trimmedConic(curve, from, to, isForward, modelling);
    const Curve whole = curveOf(curve, modelling);
    if (curve.is("IFCLINE")) {
        const auto endAt = [&](const Value& trim) {
            return trim.id() != 0 ? pointOf(trim) : glm::mix(whole.points[0], whole.points[1], trim.number());
        };
        return countedFromZero({endAt(from), endAt(to)});
    }
    const double first = whole.parameters.front();
    const double last = whole.parameters.back();
    const auto placeOf = [&](const Value& trim) {
        return trim.id() != 0 ? parameterOf(whole, pointOf(trim)) : std::clamp(trim.number(), first, last);
    };
    const double start = placeOf(from);
    const double end = placeOf(to);
    const bool isClosed = glm::distance(whole.points.front(), whole.points.back()) < modelling.tolerance();
    if (!isClosed || (isForward ? start < end : start > end))
        return whole.part(start, end);
    Curve around = whole.part(start, isForward ? last : first);
    const Curve rest = whole.part(isForward ? first : last, end);
    const double seam = around.parameters.back();
    for (size_t index = 1; index < rest.points.size(); ++index)
        around.add(rest.points[index], seam + rest.parameters[index]);
    return around;
}

} // namespace oriel::ifc
