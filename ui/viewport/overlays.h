#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QCoreApplication>
#include <QPointF>

class QPainter;

namespace oriel {

/// What is drawn over one viewport's picture, and where it can be clicked. Positions are the widget's own.
class Overlays {
    Q_DECLARE_TR_FUNCTIONS(Overlays)

public:
    /// `corner` is that of the packed picture, in device pixels.
    Overlays(const ViewportHub& hub, int viewport, const Frame& frame, glm::ivec2 corner, QSizeF size,
             double pixelRatio);

    void paint(QPainter& painter) const;
    /// In the packed picture's pixels.
    glm::dvec2 inPicture(QPointF position) const;
    std::optional<StandardView> gizmoAt(QPointF position) const;

    struct Handle {
        int viewport;
        bool isTarget; ///< Or else the camera itself.
        glm::dvec3 point;
    };
    std::optional<Handle> handleAt(QPointF position) const;
    bool showsCameras() const { return !handles().empty(); }

private:
    struct Knob {
        QPointF centre;
        glm::dvec3 direction; ///< In the world.
        double depth;
    };

    std::optional<QPointF> place(glm::dvec3 point, const Pane& pane) const;
    /// The side that the model shows to an eye in this world direction, if it is square on.
    std::optional<StandardView> sideTowards(glm::dvec3 direction) const;
    std::vector<Knob> knobs() const;
    std::vector<Handle> handles() const;
    void drawCurve(QPainter& painter, int steps, const std::function<glm::dvec3(double)>& pointAt) const;
    void drawLine(QPainter& painter, glm::dvec3 from, glm::dvec3 to) const;
    void drawCamera(QPainter& painter, const Frame& other) const;
    void drawMeasurement(QPainter& painter, const Measurement& points) const;
    void drawGizmo(QPainter& painter) const;
    void drawScales(QPainter& painter) const;
    void drawTitle(QPainter& painter) const;

    const ViewportHub& m_hub;
    int m_viewport;
    const Frame& m_frame;
    glm::dvec2 m_corner;
    QSizeF m_size;
    double m_pixelRatio;
};

/// Such as "2.5 m" or "90°". An orthographic view adds the length without its depth.
QString measurementText(const Measurement& points, const Frame& frame);

} // namespace oriel
