#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QCoreApplication>

namespace oriel {

/// What the Map menu does to one viewport. Each is one step of undo.
class MapCommands {
    Q_DECLARE_TR_FUNCTIONS(MapCommands)

public:
    MapCommands(ViewportHub& hub, int viewport) : m_hub(hub), m_viewport(viewport) {}

    /// Those that the viewport draws.
    MapLayers shownLayers() const;
    /// Orthographic, from the top and north up. A view that is so already stays as it is.
    void showPlan();
    // These also turn to such a plan.
    void toggleContours();
    void toggleSpotHeights();
    void toggleCoordinateGrid();
    /// Saves a view square to the line between two points, with its own cut, and shows it.
    void showSectionAlong(glm::dvec3 from, glm::dvec3 to);

private:
    void changePlan(const QString& name, const std::function<void(MapLayers&)>& change);

    ViewportHub& m_hub;
    int m_viewport;
};

} // namespace oriel
