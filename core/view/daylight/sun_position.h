#pragma once

#include "core/view/daylight/daylight.h"

#include <utility>

namespace oriel {

/// Where the sun's centre is seen, in degrees.
struct SunPosition {
    double bearing = 0; ///< Clockwise from north, 0 to 360.
    double height = 0;  ///< Above the horizon, as lifted by the air at 1010 hPa and 10 °C.
};

SunPosition sunPosition(GeoPlace place, const CivilTime& time);

/// Sunrise and sunset on that day, in seconds after its midnight; they may fall on the days before and after. The
/// whole day under the midnight sun, and nothing in the polar night.
std::optional<std::pair<int, int>> sunriseAndSunset(GeoPlace place, const CivilTime& day);

} // namespace oriel
