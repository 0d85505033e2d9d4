#pragma once

#include "core/scene/query/queries.h"
#include "core/view/overrides.h"
#include "ui/viewport/viewport_hub.h"

#include <QCoreApplication>

namespace oriel {

/// What menus, keys and headers can do to one viewport's view. Each is one step of undo.
class ViewCommands {
    Q_DECLARE_TR_FUNCTIONS(ViewCommands)

public:
    ViewCommands(ViewportHub& hub, int viewport) : m_hub(hub), m_viewport(viewport) {}

    void setProjection(const AnyProjection& projection);
    void toggleOrthographic();
    /// A shading that cannot be traced gives way to the lit one.
    void toggleTracing();
    /// As the command line would.
    void assign(const QString& name, const Overrides& overrides);
    void recall(const NamedView& saved);
    /// With the export's own flags on top.
    void recall(const SavedExport& saved);
    void applyPreset(const Preset& preset);
    void lookFrom(StandardView side);
    void frameAll();
    /// From a side where it can be seen; or everything, when nothing is selected.
    void frameSelection();
    /// Cuts the model a little above its floor, and looks straight down on it.
    void showFloorPlan();
    /// Orthographic, and from the front unless the view was aimed.
    void showAsPlate();
    /// Across the direction of view, when that is along an axis.
    void addSection();
    /// Upright; but in an orthographic view, along its direction.
    void drawSection(glm::dvec3 from, glm::dvec3 to);
    void toggleCut();
    /// A plan stays one if there is another viewport to stand in.
    void standOn(const Hit& floor);
    void standAt(glm::dvec3 floor);
    /// And shows the lowest.
    void addStoreyPlans();
    void addElevations();
    /// Plans, elevations and sections, unless the scene has a saved view with a true scale already.
    void ensureDrawingSet();
    void restoreFromPicture(const std::filesystem::path& picture);

private:
    ViewportHub& m_hub;
    int m_viewport;
};

} // namespace oriel
