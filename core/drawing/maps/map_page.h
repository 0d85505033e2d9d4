#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/drawing_plane.h"
#include "core/scene/marks/figures.h"

namespace oriel {

/// What the layers of a map share while they are drawn.
class MapPage {
public:
    static constexpr double letterHeight = 2.2; ///< Millimetres of paper.

    MapPage(const Frame& frame, const DrawingPlane& plane, const MarkStyle& style);

    const Frame& frame;
    const DrawingPlane& plane;
    const glm::dmat4 mapFromWorld;
    const SurveyFigures heights;
    const SurveyFigures coordinates; ///< Always in the model's own kind of unit, as its coordinate system is.
    Drawing drawing;

    double millimetres(double count) const { return count * plane.unitsPerMillimetre; }
    glm::dvec2 placeOfWorld(glm::dvec3 world) const { return world * m_axes; }
    // These three are for a plan.
    glm::dvec2 placeOfMap(glm::dvec2 map) const { return placeOfWorld(transformed(m_worldFromMap, {map, 0})); }
    glm::dvec2 mapOfPlace(glm::dvec2 place) const { return transformed(mapFromWorld, m_axes * glm::dvec3(place, 0)); }
    /// Around what the picture shows.
    Box boundsOnMap() const;

    /// About as wide as the text will be.
    double widthOf(const DrawnText& text) const;
    /// Adds a text if it lies within the picture and `clearance` millimetres from all before it. Returns whether it did.
    bool tryToWrite(const DrawnText& text, double clearance = 0.5);

private:
    glm::dmat3 m_axes;
    glm::dmat4 m_worldFromMap;
    std::vector<Box> m_taken;
};

} // namespace oriel
