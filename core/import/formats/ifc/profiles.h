#pragma once

#include "core/import/formats/ifc/curves.h"

namespace oriel::ifc {

/// One piece of a profile.
struct Region {
    std::vector<Polyline> rings; ///< The outline anticlockwise, and then the holes clockwise.
    bool isOpen = false;         ///< A line, which sweeps a surface.
};

/// Of an IfcProfileDef. Throws Error.
std::vector<Region> regionsOf(const Value& profile, Modelling& modelling);
Polyline ellipseOf(double halfWidth, double halfHeight, size_t corners);
/// Drops repeated points and empty holes, and turns each ring the right way. Throws Error.
Region regionFrom(std::vector<Polyline> rings, const Modelling& modelling);

} // namespace oriel::ifc
