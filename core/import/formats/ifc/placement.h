#pragma once

#include "core/import/formats/ifc/modelling.h"
#include "core/scene/model/box.h"

namespace oriel::ifc {

// Flat things lie in the plane z = 0. These throw Error.

glm::dvec3 pointOf(const Value& point);
/// Of an IfcCartesianPointList.
std::vector<glm::dvec3> pointsOf(const Value& list);
/// Of unit length; `otherwise` where it is absent or has no length.
glm::dvec3 directionOf(const Value& direction, glm::dvec3 otherwise);
/// Right-handed axes with z as given, and x as near to `towardsX` as can be.
glm::dmat4 frameAt(glm::dvec3 origin, glm::dvec3 z, glm::dvec3 towardsX);
/// Of an IfcPlacement; no change for an absent one.
glm::dmat4 frameOf(const Value& placement);
/// Of an IfcCartesianTransformationOperator, which may scale and mirror.
glm::dmat4 transformationOf(const Value& transformation);
/// Of an IfcObjectPlacement.
glm::dmat4 worldFromObject(Value placement, Modelling& modelling);
/// From a position that counts from 1.
size_t checkedIndex(double position, size_t count);

} // namespace oriel::ifc
