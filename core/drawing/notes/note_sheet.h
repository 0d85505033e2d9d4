#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/drawing_plane.h"
#include "core/drawing/lines/flat_geometry.h"

#include <span>

namespace oriel {

/// A view's annotation in the making. Positions are millimetres of paper from the picture's bottom-left corner. It
/// remembers where it has written, so that no text need cover another.
class NoteSheet {
public:
    static constexpr double textHeight = 2.5;
    static constexpr double thinWeight = 0.13;

    explicit NoteSheet(const DrawingPlane& plane) : m_plane(plane) {}

    glm::dvec2 size() const { return (m_plane.max - m_plane.min) / m_plane.unitsPerMillimetre; }
    bool holds(glm::dvec2 point) const;
    double unitsPerMillimetre() const { return m_plane.unitsPerMillimetre; }
    /// Nothing for a point behind the eye of a perspective.
    std::optional<glm::dvec2> place(glm::dvec3 world) const;

    void addLine(FlatPath points, double weight = thinWeight, LinePattern pattern = LinePattern::Solid);
    void addLoop(FlatPath points, bool isFilled);
    void addText(DrawnText text);
    /// A thin line that text had better stay clear of.
    void addSymbol(FlatPath points);
    bool meetsSymbol(const Box& bounds) const;
    /// Near enough for any sans-serif font.
    static double widthOf(const std::string& text, double height);
    static Box boundsOf(const DrawnText& text);
    bool isFree(const Box& bounds) const;
    /// At the free place nearest to `wanted`, with a leader from `anchor`.
    void addNote(const std::string& text, glm::dvec2 anchor, glm::dvec2 wanted);

    /// A line with ticks, and a figure between each two. `feet` are the points measured, in order along `line`.
    /// `longestWitness` limits the lines that lead from the ticks towards them.
    void addDimensions(const FlatLine& line, std::span<const glm::dvec2> feet, const Texts& figures,
                       double longestWitness = infinity);

    /// In the plane's own coordinates.
    Drawing drawing() const;

private:
    /// `witnessReach` is how far the lines through its ticks go to the left of the way, and to the right.
    void addFigure(const std::string& figure, glm::dvec2 from, glm::dvec2 to, glm::dvec2 witnessReach);

    const DrawingPlane& m_plane;
    Drawing m_drawing;
    std::vector<Box> m_written;
    std::vector<Box> m_symbols;
};

FlatPath arcAround(glm::dvec2 centre, double radius, double from, double to);
/// Degrees by which text along a line is turned, so that it reads from below or from the right.
double readableTurn(glm::dvec2 direction);

} // namespace oriel
