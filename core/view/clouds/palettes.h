#pragma once

#include "core/base/colour.h"

#include <array>

namespace oriel {

/// Evenly spaced colours, to be mixed in sRGB.
using ColourRamp = std::array<Colour, 9>;

/// Greys for intensity, which then looks like a photograph; for all else viridis, which gets evenly lighter.
const ColourRamp& rampFor(std::string_view field);
/// `share` runs from 0 to 1.
Colour colourAlong(const ColourRamp& ramp, double share);

/// The classes of points in LAS 1.4, by ASPRS.
namespace asprs {

/// Higher codes are reserved or the user's own, and take the spare colours in turn.
constexpr size_t namedClasses = 23;
constexpr size_t spareColours = 9;

std::string nameOfClass(size_t code);
Colour colourOfClass(size_t code);

} // namespace asprs

} // namespace oriel
