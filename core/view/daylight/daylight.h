#pragma once

#include "core/view/daylight/civil_time.h"

namespace oriel {

/// On Earth.
struct GeoPlace {
    static constexpr std::string_view syntax =
        "LATITUDE,LONGITUDE in degrees north (-90 to 90) and east (-180 to 180), such as 52.52,13.40";

    double latitude = 0;
    double longitude = 0;

    static std::optional<GeoPlace> parse(std::string_view text);
    std::string text() const;
    bool operator==(const GeoPlace&) const = default;
};

/// Where and when a model stands under the sky.
struct Daylight {
    /// In a decided look both have a value if they place the sun, and otherwise the place has none.
    std::optional<GeoPlace> place = {};
    std::optional<CivilTime> date = {};
    std::optional<double> north = {};       ///< Degrees clockwise from the top of the top view.
    std::optional<double> groundLevel = {}; ///< Along the up axis. It stays automatic in a decided look.

    bool placesSun() const { return place || date; }
    bool operator==(const Daylight&) const = default;
};

} // namespace oriel
