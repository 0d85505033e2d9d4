#include "ui/inspector/editors/direction_ball.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>

namespace oriel {

DirectionBall::DirectionBall(double zero) : m_zero(zero) {
    setFixedSize(QSize(4, 4) * fontMetrics().height());
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void DirectionBall::display(glm::dvec2 direction) {
    if (std::exchange(m_direction, direction) != direction)
        update();
}

void DirectionBall::paintEvent(QPaintEvent* /*event*/) {
    const QPointF centre = QRectF(rect()).center();
    // Heights are spread evenly from the rim to the centre, so that low lights are easy to set.
    const double angle = glm::radians(m_direction.x + m_zero);
    const QPointF light =
        centre + QPointF(std::cos(angle), -std::sin(angle)) * radius() * std::clamp(1 - m_direction.y / 90, -1.0, 1.0);
    QRadialGradient shade(light, 1.7 * radius());
    shade.setStops({{0, QColor(0xfff6dc)}, {0.45, QColor(0x9a9ca3)}, {1, QColor(0x26282d)}});
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? QPen(palette().highlight(), 2) : QPen(palette().placeholderText(), 1));
    painter.setBrush(shade);
    painter.drawEllipse(centre, radius(), radius());
    painter.setPen(QPen(QColor(0x26282d), 1.2));
    painter.setBrush(QColor(0xffc53d));
    painter.drawEllipse(light, 3.5, 3.5);
}

void DirectionBall::turnTo(const QMouseEvent& event, bool isOngoing) {
    const QPointF offset = (event.position() - QRectF(rect()).center()) / radius();
    const double bearing = std::remainder(glm::degrees(std::atan2(-offset.y(), offset.x())) - m_zero, 360);
    emit turned(glm::round(glm::dvec2(bearing, std::max(90 * (1 - std::hypot(offset.x(), offset.y())), 1.0))) + 0.0,
                isOngoing);
}

void DirectionBall::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, glm::dvec2> steps = {
        {Qt::Key_Left, {-5, 0}}, {Qt::Key_Right, {5, 0}}, {Qt::Key_Up, {0, 5}}, {Qt::Key_Down, {0, -5}}};
    if (!steps.contains(event->key()))
        return QWidget::keyPressEvent(event);
    const glm::dvec2 next = m_direction + steps.at(event->key());
    emit turned({std::remainder(next.x, 360), std::clamp(next.y, 1.0, 90.0)}, false);
}

} // namespace oriel
