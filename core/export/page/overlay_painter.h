#pragma once

#include "core/scene/stage/measurement.h"
#include "core/view/frame.h"

#include <QPointF>
#include <QString>

class QPainter;

namespace oriel {

/// Such as "2.5 m" or "90°". An orthographic view adds the length without its depth.
std::string measurementText(const Measurement& points, const Frame& frame);

/// Draws things of the world over a frame's picture, in every pane. Positions are the painter's.
class OverlayPainter {
public:
    /// `corner` is that of the packed picture, in pixels; `pixelRatio` is pixels for one unit of the painter.
    OverlayPainter(const Frame& frame, glm::ivec2 corner, double pixelRatio)
        : m_frame(frame), m_corner(corner), m_pixelRatio(pixelRatio) {}

    /// In the packed picture's pixels.
    glm::dvec2 inPicture(QPointF position) const;
    void drawMeasurements(QPainter& painter, std::span<const Measurement> measurements) const;

protected:
    static void drawTag(QPainter& painter, QPointF centre, const QString& text);
    std::optional<QPointF> place(glm::dvec3 point, const Pane& pane) const;
    void drawCurve(QPainter& painter, int steps, const std::function<glm::dvec3(double)>& pointAt) const;
    void drawLine(QPainter& painter, glm::dvec3 from, glm::dvec3 to) const;
    /// A measurement without its value.
    void drawPath(QPainter& painter, const Measurement& points) const;

    const Frame& m_frame;
    glm::dvec2 m_corner;
    double m_pixelRatio;
};

} // namespace oriel
