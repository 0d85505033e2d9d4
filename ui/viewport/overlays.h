#pragma once

#include "core/export/page/overlay_painter.h"
#include "ui/common/qt_painter.h"
#include "ui/viewport/handle_painter.h"
#include "ui/viewport/viewport_hub.h"

#include <QCoreApplication>
#include <QSizeF>

namespace oriel {

/// What is drawn over one viewport's picture, and where it can be clicked. Positions are the widget's own.
class Overlays : public OverlayPainter {
    Q_DECLARE_TR_FUNCTIONS(Overlays)

public:
    /// `corner` is that of the packed picture, in device pixels.
    Overlays(const ViewportHub& hub, int viewport, const Frame& frame, glm::ivec2 corner, QSizeF size,
             double pixelRatio);

    glm::dvec2 inPicture(QPointF position) const { return OverlayPainter::inPicture(fromQt(position)); }
    void paint(QPainter& painter) const;
    std::optional<StandardView> gizmoAt(QPointF position) const;

    HandlePainter handles() const { return {*this, m_hub, m_viewport}; }

    /// Of another viewport's camera.
    struct CameraDot {
        int viewport;
        bool isTarget; ///< Or else the camera itself.
        glm::dvec3 point;
    };
    std::optional<CameraDot> cameraDotAt(QPointF position) const;
    /// Of the chosen flight, where its path is drawn.
    std::optional<size_t> flightKeyAt(QPointF position) const;
    bool showsCameras() const { return !cameraDots().empty(); }

private:
    struct Knob {
        QPointF centre;
        glm::dvec3 direction; ///< In the world.
        double depth;
    };
    /// The side that the model shows to an eye in this world direction, if it is square on.
    std::optional<StandardView> sideTowards(glm::dvec3 direction) const;
    std::vector<Knob> knobs() const;
    std::vector<CameraDot> cameraDots() const;
    void drawCamera(Painter& painter, const Frame& other) const;
    /// With the one that is being made, and a sign of what its next point has snapped to.
    void drawMarksInHand(Painter& painter) const;
    /// Null if it is not to be drawn here.
    const FlightPath* flightPath() const;
    void drawFlight(Painter& painter) const;
    void drawGizmo(QPainter& painter) const;
    void drawLightDial(Painter& painter) const;
    /// Each with a dot at the mouth's end.
    void drawVesselAxes(Painter& painter) const;
    void drawScales(Painter& painter) const;
    void drawTitle(Painter& painter) const;

    const ViewportHub& m_hub;
    int m_viewport;
    QSizeF m_size;
};

} // namespace oriel
