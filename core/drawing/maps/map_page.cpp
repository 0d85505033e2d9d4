#include "core/drawing/maps/map_page.h"

#include "core/view/maps/survey_grid.h"

#include <algorithm>
#include <cmath>

namespace oriel {

MapPage::MapPage(const Frame& shown, const DrawingPlane& paper, const MarkStyle& style)
    : frame(shown), plane(paper), mapFromWorld(oriel::mapFromWorld(*shown.stage)), heights(style, *shown.stage),
      coordinates({.decimals = style.decimals}, *shown.stage), m_axes(paper.camera.placement.axes()),
      m_worldFromMap(glm::inverse(mapFromWorld)) {}

Box MapPage::boundsOnMap() const {
    Box box;
    for (const glm::dvec2 corner : {plane.min, plane.max, {plane.min.x, plane.max.y}, {plane.max.x, plane.min.y}})
        box.add(glm::dvec3(mapOfPlace(corner), 0));
    return box;
}

double MapPage::widthOf(const DrawnText& text) const {
    constexpr double digitWidth = 0.62; // In ems.
    return millimetres(digitWidth * text.height * double(text.text.size()));
}

bool MapPage::tryToWrite(const DrawnText& text, double clearance) {
    const glm::dvec2 along(std::cos(glm::radians(text.turn)), std::sin(glm::radians(text.turn)));
    const glm::dvec2 across = glm::dvec2(-along.y, along.x) * millimetres(0.8 * text.height);
    Box box;
    for (const double share : {-text.anchor, 1 - text.anchor})
        for (const double rise : {0, 1})
            box.add(glm::dvec3(text.position + along * share * widthOf(text) + across * rise, 0));
    const auto isNear = [&](const Box& other) {
        const glm::dvec3 gaps = glm::max(box.min - other.max, other.min - box.max);
        return std::max(gaps.x, gaps.y) < millimetres(clearance);
    };
    if (box.min.x < plane.min.x || box.min.y < plane.min.y || box.max.x > plane.max.x || box.max.y > plane.max.y ||
        std::ranges::any_of(m_taken, isNear))
        return false;
    m_taken.push_back(box);
    drawing.texts.push_back(text);
    return true;
}

} // namespace oriel
