#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QCoreApplication>

namespace oriel {
/// Makes marks from clicks in one viewport, and moves their points. Positions are in the packed picture's pixels.
class MarkTool {
    Q_DECLARE_TR_FUNCTIONS(MarkTool)

public:
    /// `pixelRatio` is pixels for one unit of the screen.
    MarkTool(ViewportHub& hub, int viewport, double pixelRatio)
        : m_hub(hub), m_frame(hub.shown.at(viewport).frame), m_reach(8 * pixelRatio) {}

    /// Finds where a click would put the next point. `followsAxis` holds it to the axis that is nearest.
    void aim(glm::dvec2 position, bool followsAxis);
    /// Takes that point, and ends a mark that can have no more.
    void addPoint();
    /// Ends a path or an area, if it has points enough.
    void finish();
    /// Enter ends, Backspace takes a point back, and arrow keys choose an axis. Returns whether it was one of these.
    bool pressKey(int key);

    struct Grip {
        size_t mark;
        size_t point;
    };
    /// The point of a shown mark that lies there; those of the selected mark come first.
    std::optional<Grip> gripAt(glm::dvec2 position) const;
    void move(Grip grip, glm::dvec2 position, int gesture);

private:
    std::optional<Snap> snapAt(glm::dvec2 position) const;

    ViewportHub& m_hub;
    Frame m_frame;
    double m_reach; ///< In pixels.
};

} // namespace oriel
