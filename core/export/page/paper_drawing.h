#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/drawing_plane.h"

/// Drawings on paper. Their positions are millimetres from the top-left corner, with y downward.
namespace oriel {

/// Empty at first.
struct PaperBox {
    glm::dvec2 min{infinity};
    glm::dvec2 max{-infinity};

    static PaperBox at(glm::dvec2 corner, glm::dvec2 size) { return {corner, corner + size}; }
    bool empty() const { return min.x > max.x; }
    glm::dvec2 size() const { return max - min; }
    glm::dvec2 centre() const { return (min + max) / 2.0; }
    PaperBox moved(glm::dvec2 way) const { return {min + way, max + way}; }
    PaperBox grown(double margin) const { return {min - margin, max + margin}; }
    bool contains(glm::dvec2 point) const { return glm::clamp(point, min, max) == point; }
    bool overlaps(const PaperBox& other) const {
        return glm::all(glm::lessThan(glm::max(min, other.min), glm::min(max, other.max)));
    }
    std::vector<glm::dvec2> corners() const { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

    void add(glm::dvec2 point) { add(PaperBox{point, point}); }
    void add(const PaperBox& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

/// With the plane's picture in `box`.
Drawing onPaper(Drawing drawing, const DrawingPlane& plane, const PaperBox& box);
Drawing movedOnPaper(Drawing drawing, glm::dvec2 way);
/// With the width of its lines and its lettering.
PaperBox boundsOnPaper(const Drawing& drawing);

/// Millimetres of line and of gap, in turn; empty for a solid line.
std::vector<double> dashesOf(const DrawnLine& line);
/// Millimetres.
constexpr double hatchWeight = 0.13;

/// All, in the order in which they are drawn.
std::vector<DrawingLayer> drawingLayers();
/// Such as "Cut".
std::string layerTitle(DrawingLayer layer);

} // namespace oriel
