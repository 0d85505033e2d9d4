#pragma once

#include "core/scene/model/scene.h"

#include <functional>

/// Pots and tablets of known size, in millimetres and with z up. Three points make a triangle, and none are shared.
namespace oriel::test {

using FindFacets = std::vector<glm::dvec3>;

/// A wall of even horizontal thickness on a flat base, with a half-round lip. Azimuths run from x towards y.
struct ThrownPot {
    std::function<double(double height)> radius = [](double) { return 60.0; };
    double height = 100;
    double wall = 6;
    double arc = 360; ///< Degrees that survive.
    /// How far a rim sherd reaches down, to a jagged break; with none, the base survives.
    std::optional<double> depth = {};
    double noise = 0;       ///< The standard deviation of each coordinate.
    double ovality = 0;     ///< The share by which the radius swells along x.
    bool hasHandle = false; ///< At 90°, or in the middle of a sherd.
    int sectors = 120;
    int rows = 30;

    double rimDiameter() const { return 2 * radius(height - wall / 2); }
    /// By slices, up to the top of the lip.
    double capacity() const;
    FindFacets facets() const;
};

/// 60 by 40 mm about the origin, with a vertex at every `step`.
FindFacets tabletFacets(const std::function<double(glm::dvec2)>& heightAt, double step);
/// Of two crossing grooves along the axes, each 0.08 mm deep and 1 mm wide.
double grooveDepthAt(glm::dvec2 place);

FindFacets movedFacets(FindFacets facets, const glm::dmat4& matrix);
std::string stlOfFacets(const FindFacets& facets);
std::shared_ptr<const Scene> sceneOfFacets(const FindFacets& facets);

} // namespace oriel::test
