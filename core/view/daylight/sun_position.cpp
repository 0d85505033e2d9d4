// The sun's place among the stars comes from the Earth's mean orbit with three terms of the equation of the centre,
// aberration and the largest term of nutation: Meeus, "Astronomical Algorithms", chapters 12, 16 and 25. What is left
// out (the planets' pull, parallax, and the minute by which clocks lag dynamical time) comes to about 0.01°.
#include "core/view/daylight/sun_position.h"

#include <glm/glm.hpp>

#include <cmath>

namespace oriel {
namespace {

/// Degrees. The sun's upper edge touches the horizon when its centre is really this low.
constexpr double heightAtSunrise = -0.8333;

double sinOfDegrees(double degrees) {
    return std::sin(glm::radians(degrees));
}

double cosOfDegrees(double degrees) {
    return std::cos(glm::radians(degrees));
}

/// Degrees.
struct SunOverEarth {
    double declination = 0;
    double hourAngle = 0; ///< West of the meridian, −180 to 180.
};

SunOverEarth sunOverEarth(GeoPlace place, const CivilTime& time) {
    const double days = time.daysSinceJ2000();
    const double centuries = days / 36'525;
    const double meanLongitude = 280.46646 + centuries * (36'000.76983 + centuries * 0.0003032);
    const double anomaly = 357.52911 + centuries * (35'999.05029 - centuries * 0.0001537);
    const double centre = (1.914602 - 0.004817 * centuries) * sinOfDegrees(anomaly) +
                          (0.019993 - 0.000101 * centuries) * sinOfDegrees(2 * anomaly) +
                          0.000289 * sinOfDegrees(3 * anomaly);
    const double moonsNode = 125.04 - 1934.136 * centuries;
    const double nutation = -0.00478 * sinOfDegrees(moonsNode);
    constexpr double aberration = -0.00569;
    const double longitude = meanLongitude + centre + aberration + nutation;
    const double obliquity = 23.439291 - 0.0130042 * centuries + 0.00256 * cosOfDegrees(moonsNode);

    const double rightAscension =
        glm::degrees(std::atan2(cosOfDegrees(obliquity) * sinOfDegrees(longitude), cosOfDegrees(longitude)));
    const double siderealTime = 280.46061837 + 360.98564736629 * days + 0.000387933 * centuries * centuries +
                                nutation * cosOfDegrees(obliquity);
    return {glm::degrees(std::asin(sinOfDegrees(obliquity) * sinOfDegrees(longitude))),
            std::remainder(siderealTime + place.longitude - rightAscension, 360)};
}

SunPosition airlessPosition(GeoPlace place, const CivilTime& time) {
    const SunOverEarth sun = sunOverEarth(place, time);
    const double towardsPole = sinOfDegrees(sun.declination);
    const double towardsEquator = cosOfDegrees(sun.declination) * cosOfDegrees(sun.hourAngle);
    const double east = -cosOfDegrees(sun.declination) * sinOfDegrees(sun.hourAngle);
    const double north = towardsPole * cosOfDegrees(place.latitude) - towardsEquator * sinOfDegrees(place.latitude);
    const double up = towardsPole * sinOfDegrees(place.latitude) + towardsEquator * cosOfDegrees(place.latitude);
    return {glm::mod(glm::degrees(std::atan2(east, north)), 360.0),
            glm::degrees(std::atan2(up, std::hypot(east, north)))};
}

} // namespace

SunPosition sunPosition(GeoPlace place, const CivilTime& time) {
    SunPosition sun = airlessPosition(place, time);
    // Sæmundsson's refraction, which NREL's algorithm too applies only while some of the sun is seen.
    if (sun.height >= heightAtSunrise)
        sun.height += 1.02 / 60 / std::tan(glm::radians(sun.height + 10.3 / (sun.height + 5.11)));
    return sun;
}

std::optional<std::pair<int, int>> sunriseAndSunset(GeoPlace place, const CivilTime& day) {
    constexpr int halfDay = CivilTime::secondsPerDay / 2;
    const int noon = halfDay - int(sunOverEarth(place, day.at(halfDay)).hourAngle / 180 * halfDay);
    const auto isUp = [&](int second) { return airlessPosition(place, day.at(second)).height >= heightAtSunrise; };
    if (!isUp(noon))
        return std::nullopt;
    if (isUp(noon - halfDay) && isUp(noon + halfDay))
        return std::pair(0, CivilTime::secondsPerDay - 1);
    const auto lastLightTowards = [&](int dark) {
        int light = noon;
        while (std::abs(dark - light) > 1) {
            const int middle = (light + dark) / 2;
            (isUp(middle) ? light : dark) = middle;
        }
        return light;
    };
    return std::pair(lastLightTowards(noon - halfDay), lastLightTowards(noon + halfDay));
}

} // namespace oriel
