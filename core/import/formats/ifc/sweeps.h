#pragma once

#include "core/import/formats/ifc/profiles.h"
#include "core/import/formats/ifc/shell.h"

#include <optional>

// These throw Error.
namespace oriel::ifc {

/// The surface through sections whose rings match point for point. Unless it is a loop, it has a cap at each end.
Shell lofted(const std::vector<Region>& sections, bool isLoop = false);
Shell extruded(const Region& region, glm::dvec3 offset);
Shell revolved(const Region& start, const Region& end, glm::dvec3 pivot, glm::dvec3 axis, double angle,
               const Modelling& modelling);

/// An extrusion, a revolution or a sweep along a curve, of an area or a line. Nothing for other kinds of item.
std::optional<Shell> sweptShape(const Value& item, Modelling& modelling);
/// The same for the kinds that follow a curve.
std::optional<Shell> shapeAlongCurve(const Value& item, Modelling& modelling);

Region placedRegion(Region region, const glm::dmat4& change);
/// `share` of the way from one to the other.
Region blendedRegion(Region start, Region end, double share);
/// The regions of the profile at the other end of a sweep, which may be absent.
std::vector<Region> matchingRegions(const std::vector<Region>& start, const Value& endProfile, Modelling& modelling);

} // namespace oriel::ifc
