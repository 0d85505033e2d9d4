#pragma once

#include "core/import/scene_builder.h"

namespace oriel::scans {

/// What a file says of its coordinates.
struct CoordinateSystem {
    std::string name;
    double metresAcross = 0; ///< In a unit of x and y; 0 if it is not stated.
    double metresUp = 0;
    bool isGeographic = false; ///< x and y are degrees of longitude and latitude.
    std::string definition;    ///< `EPSG:27700` or well-known text; empty if it has neither.

    /// Takes from `other` what this one leaves open.
    void completeFrom(const CoordinateSystem& other);
};

/// From well-known text, version 1 or 2. Other text gives a system with nothing stated.
CoordinateSystem systemOfWkt(std::string_view text);
/// From GeoTIFF's directory of keys, with its doubles and its texts.
CoordinateSystem systemOfGeoKeys(std::string_view keys, std::string_view doubles, std::string_view texts);

/// Gives all three axes one unit, without which a cloud would be drawn and measured out of shape.
class EvenUnits {
public:
    /// States the system and the unit in the scene, and warns of any conversion. `near` lies among the points.
    EvenUnits(const CoordinateSystem& system, glm::dvec3 near, SceneBuilder& builder);

    void apply(std::vector<glm::dvec3>& positions) const;

private:
    double m_heightScale = 1;
    std::optional<glm::dvec2> m_centre; ///< Longitude and latitude, if degrees become metres from there.
};

} // namespace oriel::scans
