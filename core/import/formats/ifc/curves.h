#pragma once

#include "core/import/formats/ifc/modelling.h"

#include <glm/glm.hpp>

namespace oriel::ifc {

using Polyline = std::vector<glm::dvec3>;

/// A curve as chords.
struct Curve {
    Polyline points;
    std::vector<double> parameters; ///< One for each point, rising.
    /// Where it starts or ends with an arc, its true direction there, which the chord only nears; otherwise zero.
    glm::dvec3 startWay{0};
    glm::dvec3 endWay{0};

    void add(glm::dvec3 point, double parameter);
    /// The parameters of `piece`, which start from 0, go on from the last.
    void append(const Curve& piece);
    glm::dvec3 at(double parameter) const;
    /// Backwards where `to` is the lower. The parameters of the result rise from 0.
    Curve part(double from, double to) const;
};

// These give at least two points, or throw Error.

Curve curveOf(const Value& curve, Modelling& modelling);
/// The stretch from one point or parameter to another. On a closed curve, equal ends mean once around.
Curve trimmedCurve(const Value& curve, const Value& from, const Value& to, bool isForward, Modelling& modelling);

/// Without points that repeat the one before; in a ring, the first comes after the last.
Polyline withoutRepeats(Polyline points, double tolerance, bool isRing);
/// Rounds each corner that has a radius, as far as its sides allow.
Polyline rounded(const Polyline& corners, std::span<const double> radii, const Modelling& modelling);
/// Moved to its left in the plane, with mitred corners.
Polyline offsetLine(const Polyline& line, double distance);

} // namespace oriel::ifc
