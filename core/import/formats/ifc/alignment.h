#pragma once

#include "core/import/formats/ifc/curves.h"

// The centre lines of roads and railways in IFC 4.3, and places along them. These throw Error.
namespace oriel::ifc {

bool isAlignmentCurve(const Value& curve);
/// Its parameter is the distance along it in plan.
Curve alignmentOf(const Value& curve, Modelling& modelling);
/// Any curve, with distance as its parameter.
Curve curveByDistance(const Value& curve, Modelling& modelling);

/// x runs along the curve, y to its left and level, and z upwards.
glm::dmat4 frameAlong(const Curve& curve, double distance);
/// To the front, to the left and up, of an IfcPointByDistanceExpression.
glm::dvec3 offsetsOf(const Value& point);
/// Of an IfcAxis2PlacementLinear.
glm::dmat4 linearFrameOf(const Value& placement, Modelling& modelling);

} // namespace oriel::ifc
