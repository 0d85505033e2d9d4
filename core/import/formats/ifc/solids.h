#pragma once

#include "core/import/formats/ifc/shell.h"

namespace oriel::ifc {

/// Of any item of a representation but a mapped one; none for points, curves and text. Throws Error.
std::vector<Shell> shellsOf(const Value& item, Modelling& modelling);
/// A cut that fails leaves the solid whole, and is noted.
void subtract(Shell& solid, std::span<const Shell> cutters, Modelling& modelling);
/// Throws Error unless all its coordinates are within reason.
void checkCoordinates(const Shell& shell);

} // namespace oriel::ifc
