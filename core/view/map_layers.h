#pragma once

#include "core/params/field.h"

#include <glm/glm.hpp>

#include <optional>

namespace oriel {

enum class SpotHeights { Off, Marks, All };
/// Which of a cloud's points make the surface: the highest, or those that are classed as ground.
enum class MapSurface { Top, Ground };

Texts namesOf(SpotHeights);
Texts namesOf(MapSurface);

/// What a surveyor draws over a plan, or under a section. Lengths are in model units.
struct MapLayers {
    bool contours = false;
    std::optional<double> contourInterval;
    SpotHeights spotHeights = SpotHeights::Off;
    std::optional<MapSurface> surface;
    bool coordinateGrid = false;
    std::optional<double> coordinateSpacing;
    /// Its two ends, each as far right and up as the top view has it.
    std::optional<glm::dvec4> sectionLine;
    std::optional<double> datum;

    bool drawsOverPlan() const { return contours || spotHeights != SpotHeights::Off || coordinateGrid; }
    bool drawsAnything() const { return drawsOverPlan() || sectionLine; }
    Fields fields();
    bool operator==(const MapLayers&) const = default;
};

} // namespace oriel
