#pragma once

#include "core/params/field.h"

#include <optional>
#include <string>

namespace oriel {

/// A length that keeps its unit, as a batch may hold models in several.
struct GroundLength {
    static constexpr std::string_view syntax = "a length above 0, such as 0.05 or 5cm";

    std::string typed;

    static std::optional<GroundLength> parse(std::string_view text);
    std::string text() const { return typed; }
    double inUnitsOf(double metresPerUnit) const;
    bool operator==(const GroundLength&) const = default;
};

struct EpsgCode {
    static constexpr std::string_view syntax = "a code such as EPSG:27700";

    int number = 0;

    static std::optional<EpsgCode> parse(std::string_view text);
    std::string text() const { return "EPSG:" + std::to_string(number); }
    bool operator==(const EpsgCode&) const = default;
};

/// What makes a picture a map that GIS programs can place.
struct MapOptions {
    std::optional<GroundLength> pixelSize;
    std::optional<EpsgCode> crs; ///< Automatic is the model's own.
    std::string heightsFile;

    bool isAsked() const { return pixelSize || crs || !heightsFile.empty(); }
    Fields fields();
    bool operator==(const MapOptions&) const = default;
};

} // namespace oriel
