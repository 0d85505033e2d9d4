#pragma once

#include "core/export/page/painter.h"
#include "core/scene/marks/measuring.h"
#include "core/view/frame.h"

namespace oriel {

/// Its note and its value. An orthographic view adds a distance's length without its depth, and a rollout
/// its length as unrolled.
std::string labelOf(const Mark& mark, const MarkStyle& style, const Frame& frame);

/// Draws things of the world over a frame's picture, in every pane. Positions are the painter's.
class OverlayPainter {
public:
    /// Of a tag's text, in the painter's units.
    static constexpr double textHeight = 12;

    /// `corner` is that of the packed picture, in pixels; `pixelRatio` is pixels for one unit of the painter.
    OverlayPainter(const Frame& frame, glm::ivec2 corner, double pixelRatio)
        : m_frame(frame), m_corner(corner), m_pixelRatio(pixelRatio) {}

    /// In the packed picture's pixels.
    glm::dvec2 inPicture(glm::dvec2 position) const { return position * m_pixelRatio - m_corner; }
    /// Those that are shown. One that lacks points is drawn as far as it goes, without a label.
    void drawMarks(Painter& painter, const Marks& marks, const MarkStyle& style) const;

    /// In the top-left corner of each pane.
    void drawCaption(Painter& painter, const std::string& text) const;
    /// In the bottom-right corner of each pane, but `raised` by so many units.
    void drawLegend(Painter& painter, double raised = 0) const;

protected:
    static void drawTag(Painter& painter, glm::dvec2 centre, const std::string& text);
    std::optional<glm::dvec2> place(glm::dvec3 point, const Pane& pane) const;
    void drawCurve(Painter& painter, const Stroke& stroke, int steps,
                   const std::function<glm::dvec3(double)>& pointAt) const;
    void drawLine(Painter& painter, const Stroke& stroke, glm::dvec3 from, glm::dvec3 to) const;
    void drawDot(Painter& painter, glm::dvec3 point, double radius, Ink fill, const Stroke& rim) const;
    void drawShape(Painter& painter, const Mark& mark, Ink ink) const;

    const Frame& m_frame;
    glm::dvec2 m_corner;
    double m_pixelRatio;
};

} // namespace oriel
