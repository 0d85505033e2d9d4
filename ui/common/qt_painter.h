#pragma once

#include "core/export/page/painter.h"

#include <QPointF>

class QPainter;

namespace oriel {

inline QPointF qt(glm::dvec2 point) {
    return {point.x, point.y};
}

inline glm::dvec2 fromQt(QPointF point) {
    return {point.x(), point.y()};
}

/// Changes the pen and the brush of the painter that it is given.
class QtPainter final : public Painter {
public:
    explicit QtPainter(QPainter& painter) : m_painter(painter) {}

    void fillBox(glm::dvec2 corner, glm::dvec2 size, Ink ink, double cornerRadius) override;
    void drawSegments(std::span<const Segment> segments, const Stroke& stroke) override;
    void drawDot(glm::dvec2 centre, double radius, Ink fill, const Stroke& rim) override;
    void drawText(const std::string& text, glm::dvec2 start, const Lettering& lettering) override;
    double textWidth(const std::string& text, double height) override;

private:
    QPainter& m_painter;
};

} // namespace oriel
