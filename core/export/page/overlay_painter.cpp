#include "core/export/page/overlay_painter.h"

#include "core/base/text.h"
#include "core/view/picking.h"

#include <QPainter>

namespace oriel {
namespace {

constexpr QRgb measureColour = 0xffc53d;

} // namespace

std::string measurementText(const Measurement& points, const Frame& frame) {
    const auto length = [&](double units) { return formatLength(units, frame.stage->metresPerUnit()); };
    const glm::dvec3 one = points[0] - points[1];
    if (points.size() == 2) {
        const double flat = glm::length(glm::cross(one, frame.camera.placement.forward()));
        const bool isForeshortened = frame.camera.projection->traits().isParallel && flat < 0.9995 * glm::length(one);
        return length(glm::length(one)) + (isForeshortened ? " (" + length(flat) + " as seen)" : "");
    }
    const glm::dvec3 other = points[2] - points[1];
    return formatNumber(glm::degrees(std::atan2(glm::length(glm::cross(one, other)), glm::dot(one, other))), 4) + "°";
}

void OverlayPainter::drawTag(QPainter& painter, QPointF centre, const QString& text) {
    QRectF box(QPointF(), QSizeF(painter.fontMetrics().size(Qt::TextSingleLine, text)) + QSizeF(10, 4));
    box.moveCenter(centre);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(20, 22, 26, 200));
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, text);
}

glm::dvec2 OverlayPainter::inPicture(QPointF position) const {
    return glm::dvec2(position.x(), position.y()) * m_pixelRatio - m_corner;
}

std::optional<QPointF> OverlayPainter::place(glm::dvec3 point, const Pane& pane) const {
    const auto position = positionIn(m_frame, pane, point);
    if (!position || !(glm::length(*position) < 3e4 * m_pixelRatio))
        return std::nullopt;
    return QPointF(position->x + m_corner.x, position->y + m_corner.y) / m_pixelRatio;
}

void OverlayPainter::drawCurve(QPainter& painter, int steps, const std::function<glm::dvec3(double)>& pointAt) const {
    for (const Pane& pane : m_frame.panes()) {
        // A leap means that the curve left at one edge of a panorama and came back at another.
        const double leap = m_frame.camera.isFlat() ? infinity : pane.area.size.x / m_pixelRatio / 8;
        QList<QLineF> pieces;
        std::optional<QPointF> last;
        for (int step = 0; step <= steps; ++step) {
            const auto next = place(pointAt(double(step) / steps), pane);
            if (last && next && QLineF(*last, *next).length() < leap)
                pieces.append({*last, *next});
            last = next;
        }
        painter.drawLines(pieces);
    }
}

void OverlayPainter::drawLine(QPainter& painter, glm::dvec3 from, glm::dvec3 to) const {
    drawCurve(painter, m_frame.camera.isFlat() ? 8 : 64, [&](double share) { return glm::mix(from, to, share); });
}

void OverlayPainter::drawPath(QPainter& painter, const Measurement& points) const {
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 130), 3.5), QPen(QColor(measureColour), 1.6)}) {
        painter.setPen(pen);
        for (size_t index = 1; index < points.size(); ++index)
            drawLine(painter, points[index - 1], points[index]);
    }
    for (const Pane& pane : m_frame.panes()) {
        painter.setPen(QColor(0, 0, 0, 160));
        painter.setBrush(QColor(measureColour));
        for (const glm::dvec3& point : points)
            if (const auto centre = place(point, pane))
                painter.drawEllipse(*centre, 3.5, 3.5);
    }
}

void OverlayPainter::drawMeasurements(QPainter& painter, std::span<const Measurement> measurements) const {
    for (const Measurement& points : measurements)
        drawPath(painter, points);
    for (const Measurement& points : measurements)
        for (const Pane& pane : m_frame.panes())
            if (const auto centre = place(points.size() == 2 ? (points[0] + points[1]) / 2.0 : points[1], pane))
                drawTag(painter, *centre - QPointF(0, 16), QString::fromStdString(measurementText(points, m_frame)));
}

} // namespace oriel
