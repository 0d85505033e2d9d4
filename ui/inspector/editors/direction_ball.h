#pragma once

#include <QWidget>

#include <glm/glm.hpp>

namespace oriel {

/// A ball that is lit from a direction, which dragging over it or the arrow keys change. Directions are a bearing and a
/// height, in degrees; the ball is seen from a height of 90.
class DirectionBall : public QWidget {
    Q_OBJECT

public:
    /// `zero` is where a bearing of 0 lies, in degrees anticlockwise from the right.
    explicit DirectionBall(double zero);

    void display(glm::dvec2 direction);

signals:
    void turned(glm::dvec2 direction, bool isOngoing);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { turnTo(*event, true); }
    void mouseMoveEvent(QMouseEvent* event) override { turnTo(*event, true); }
    void mouseReleaseEvent(QMouseEvent* event) override { turnTo(*event, false); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    double radius() const { return width() / 2.0 - 5; }
    void turnTo(const QMouseEvent& event, bool isOngoing);

    double m_zero;
    glm::dvec2 m_direction{0};
};

} // namespace oriel
