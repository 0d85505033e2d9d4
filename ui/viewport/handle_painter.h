#pragma once

#include "core/export/page/overlay_painter.h"
#include "ui/viewport/viewport_hub.h"

namespace oriel {

/// The arrows, rings and knob of the selection, and those of the sections: where they are in one viewport's picture.
class HandlePainter : public OverlayPainter {
public:
    HandlePainter(const OverlayPainter& picture, const ViewportHub& hub, int viewport)
        : OverlayPainter(picture), m_hub(hub), m_viewport(viewport) {}

    void paint(Painter& painter) const;
    std::optional<Handle> handleAt(glm::dvec2 position) const;

private:
    std::vector<Handle> handles() const;
    std::vector<Handle> handlesOfSection(size_t index) const;
    /// The length that looks as long there as handles should; 0 if the point is out of sight.
    double reachAt(glm::dvec3 point) const;
    /// Whether it is not seen so nearly end-on or edge-on that a drag would be a guess.
    bool isUsable(const Handle& handle) const;
    void paintHandle(Painter& painter, const Handle& handle) const;
    void paintPlane(Painter& painter, const Section& section) const;

    const ViewportHub& m_hub;
    int m_viewport;
};

} // namespace oriel
