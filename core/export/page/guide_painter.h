#pragma once

#include "core/export/page/overlay_painter.h"

namespace oriel {

/// Draws directions over a picture: those of its dome if it is a dome master, and else those around the camera.
class GuidePainter : public OverlayPainter {
public:
    explicit GuidePainter(const OverlayPainter& picture);

    /// For the operator: the front, circles of elevation, and the area where the audience looks.
    void drawDomeGuides(Painter& painter) const;
    /// For setting up projectors: a grid at every ten degrees, with its angles.
    void drawAlignmentFrame(Painter& painter) const;

private:
    /// Far away. Degrees to the right of the front, and above the rim.
    glm::dvec3 towards(double azimuth, double elevation) const;
    void drawArc(Painter& painter, const Stroke& stroke, glm::dvec2 from, glm::dvec2 to) const;
    void drawLabel(Painter& painter, glm::dvec2 direction, const std::string& text) const;

    glm::dmat3 m_axes; ///< The dome's right, zenith and back, in the world.
};

} // namespace oriel
