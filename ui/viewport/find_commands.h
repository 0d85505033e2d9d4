#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QCoreApplication>

namespace oriel {

/// Commands for pots and inscriptions, in one viewport. Each is one step of undo.
class FindCommands {
    Q_DECLARE_TR_FUNCTIONS(FindCommands)

public:
    FindCommands(ViewportHub& hub, int viewport) : m_hub(hub), m_viewport(viewport) {}

    // These are for the selected model, or else for all that the viewport shows.
    void fitAxis();
    void standOnAxis();
    void reverseAxis();

    void toggleDrawing();
    void toggleRollout();
    void shade(Shading shading);
    /// Raking shading, with the tool that moves its light.
    void toggleLightTool();

    /// The radius of the ring on which the light is lowest, in a picture of this size. It is highest in the middle.
    static double lightRingRadius(glm::dvec2 size) { return 0.42 * std::min(size.x, size.y); }
    /// Where raking angles lie, from the picture's middle, in radii of that ring and with y upward.
    static glm::dvec2 placeOfLight(glm::dvec2 angles);
    void moveLightTo(glm::dvec2 place, int gesture);

    /// For a rollout, in the picture's u and v: drags it, and enlarges it about a point.
    void slideRollout(glm::dvec2 from, glm::dvec2 to, int gesture);
    void zoomRollout(glm::dvec2 about, double factor, int gesture);

private:
    /// What is to be measured, with these axes.
    Stage subject(const Staging& staging) const;
    /// Fits and measures the subject on another thread, while the window is painted but takes no input. The edit that
    /// follows finds the results ready. Returns false if other models have come meanwhile.
    bool measureFirst(bool fitsAfresh) const;
    /// With the subject's axis as numbers; fitted, unless it has one.
    void storeAxis(Workspace& workspace) const;
    void sayFigures() const;

    ViewportHub& m_hub;
    int m_viewport;
};

} // namespace oriel
