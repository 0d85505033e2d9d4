#include "ui/viewport/view_commands.h"

#include "core/export/metadata/metadata.h"
#include "core/scene/query/queries.h"
#include "core/view/building_views.h"
#include "core/view/framing/framing.h"
#include "core/view/framing/open_side.h"
#include "core/view/upright_views.h"
#include "core/view/view_edits.h"
#include "core/view/walking.h"
#include "ui/common/widgets.h"

#include <algorithm>

namespace oriel {

void ViewCommands::setProjection(const AnyProjection& projection) {
    m_hub.editView(
        m_viewport, tr("Change projection"), Weight::Arranging,
        [&](View& view, const Stage& stage, double aspect) { view = withProjection(view, projection, stage, aspect); });
}

void ViewCommands::toggleOrthographic() {
    setProjection(AnyProjection::named(m_hub.viewOf(m_viewport).projection->traits().isParallel ? "perspective"
                                                                                                : "orthographic"));
}

void ViewCommands::assign(const QString& name, const Overrides& overrides) {
    m_hub.editView(m_viewport, name, Weight::Arranging, [&](View& view, const Stage& stage, double) {
        Shot shot{view};
        overrides.applyTo(shot, stage, m_hub.document.workspace().savedViews);
        view = shot.view;
    });
}

void ViewCommands::toggleTracing() {
    m_hub.editView(m_viewport, tr("Traced light"), Weight::Arranging, [](View& view, const Stage&, double) {
        view.isTraced = !view.isTraced || !canBeTraced(view.shading);
        view.shading = canBeTraced(view.shading) ? view.shading : Shading::Lit;
    });
}

void ViewCommands::recall(const NamedView& saved) {
    const size_t marks = m_hub.document.workspace().marks.size();
    if (m_hub.flightPlayer.viewport() == m_viewport)
        m_hub.flightPlayer.stop();
    m_hub.edit(tr("Recall view"), Weight::Arranging,
               [&](Workspace& workspace) { workspace.recall(saved, m_viewport); });
    if (m_hub.document.workspace().marks.size() > marks)
        emit m_hub.said(tr("This view shows its marks as they were when it was saved. Later versions are unticked in "
                           "the Marks panel."));
}

void ViewCommands::recall(const SavedExport& saved) {
    m_hub.edit(tr("Recall view"), Weight::Arranging, [&](Workspace& workspace) {
        Shot shot = workspace.shotOf(m_viewport);
        saved.viewport.applyTo(shot);
        saved.overrides.applyTo(shot, Stage(m_hub.document.scenes(), shot.staging), workspace.savedViews);
        workspace.recall(NamedView::of(saved.name(), shot, KeepList::all().entries), m_viewport);
    });
}

void ViewCommands::applyPreset(const Preset& preset) {
    m_hub.editView(
        m_viewport, translated(preset.label), Weight::Arranging,
        [&](View& view, const Stage& stage, double aspect) { view = withPreset(view, preset, stage, aspect); });
}

void ViewCommands::lookFrom(StandardView side) {
    m_hub.editView(m_viewport, tr("Standard view"), Weight::Looking,
                   [&](View& view, const Stage&, double) { view = seenFrom(view, side); });
}

void ViewCommands::frameAll() {
    m_hub.editView(m_viewport, tr("Frame all"), Weight::Looking, [](View& view, const Stage& stage, double aspect) {
        view = framing(view, stage, aspect, stage.outline());
    });
}

void ViewCommands::frameSelection() {
    const auto selected = m_hub.document.selectionIn(m_hub.document.stageOf(m_viewport));
    if (!selected)
        return frameAll();
    m_hub.editView(
        m_viewport, tr("Frame selection"), Weight::Looking, [&](View& view, const Stage& stage, double aspect) {
            const auto open = framingFromOpenSide(view, *m_hub.document.stageOf(m_viewport), *selected, aspect);
            if (!open)
                emit m_hub.said(tr("Other parts cover it from all sides. Edit > Isolate shows it alone."));
            view = open ? *open : framing(view, stage, aspect, selected->outline());
        });
}

void ViewCommands::standOn(const Hit& floor) {
    if (!isFloor(floor, m_hub.document.stage()->upAxis()))
        return emit m_hub.said(tr("That is too steep to stand on. Click a floor."));
    standAt(floor.point);
}

void ViewCommands::addElevations() {
    size_t added = 0;
    if (m_hub.edit(tr("Elevations and sections"), Weight::Editing, [&](Workspace& workspace) {
            added = workspace.addElevations(*m_hub.document.stage());
            if (added > 0)
                workspace.recall(NamedView(workspace.savedViews[workspace.savedViews.size() - added]), m_viewport);
        }))
        emit m_hub.said(added > 0 ? tr("The elevations and sections are in the Views panel.")
                                  : tr("The Views panel has them already."));
}

void ViewCommands::ensureDrawingSet() {
    const auto hasScale = [](const NamedView& saved) { return saved.view.projection->traits().hasScale(); };
    if (std::ranges::any_of(m_hub.document.workspace().savedViews, hasScale))
        return;
    m_hub.edit(tr("Views for a drawing set"), Weight::Editing, [&](Workspace& workspace) {
        const Stage& stage = *m_hub.document.stage();
        if (!storeysByHeight(stage).empty())
            workspace.addStoreyPlans(stage);
        workspace.addElevations(stage);
    });
}

void ViewCommands::addStoreyPlans() {
    size_t added = 0;
    const bool isDone = m_hub.edit(tr("Plans of storeys"), Weight::Editing, [&](Workspace& workspace) {
        added = workspace.addStoreyPlans(*m_hub.document.stage());
        const std::span<const NamedView> plans = std::span(workspace.savedViews).last(added);
        const Stage& stage = *m_hub.document.stage();
        const Scene& building = *stage.scenes().front();
        const glm::dvec3 ground =
            transformed(stage.worldFromModel(0), upVector(building.upAxis) * building.building.datum);
        const auto groundFloor = std::ranges::find_if(plans, [&](const NamedView& plan) {
            return heightAbove(plan.staging.sections.at(0).keptSide(), ground) > 0;
        });
        if (added > 0)
            workspace.recall(groundFloor != plans.end() ? *groundFloor : plans.front(), m_viewport);
    });
    if (isDone)
        emit m_hub.said(added == 0 ? tr("Each storey has its plan already.") : tr("The plans are in the Views panel."));
}

void ViewCommands::standAt(glm::dvec3 floor) {
    const auto& viewports = m_hub.document.workspace().viewports;
    const auto hasEye = [](const auto& entry) { return !entry.second.view.projection->traits().isParallel; };
    const auto other = std::ranges::find_if(viewports, hasEye);
    const int standing = hasEye(*viewports.find(m_viewport)) || other == viewports.end() ? m_viewport : other->first;
    m_hub.editView(standing, tr("Stand here"), Weight::Arranging, [&](View& view, const Stage& stage, double aspect) {
        view = standingOn(view, stage, aspect, floor);
    });
    if (standing == m_viewport)
        m_hub.setTool(Tool::Select);
}

void ViewCommands::showFloorPlan() {
    m_hub.edit(tr("Floor plan"), Weight::Editing, [&](Workspace& workspace) {
        workspace.cutForPlan(*m_hub.document.stageOf(m_viewport));
        m_hub.changeView(workspace, m_viewport, [](View& view, const Stage&, double) { view = asFloorPlan(view); });
    });
}

void ViewCommands::showAsPlate() {
    m_hub.editView(m_viewport, tr("Change projection"), Weight::Arranging,
                   [](View& view, const Stage& stage, double aspect) { view = readyForScale(view, stage, aspect); });
}

void ViewCommands::addSection() {
    m_hub.showsSectionHandles = true;
    m_hub.edit(tr("Add section"), Weight::Editing,
               [&](Workspace& workspace) { workspace.addSection(m_viewport, *m_hub.document.stage()); });
}

void ViewCommands::drawSection(glm::dvec3 from, glm::dvec3 to) {
    m_hub.showsSectionHandles = true;
    m_hub.edit(tr("Draw section"), Weight::Editing, [&](Workspace& workspace) {
        const View view = m_hub.pinnedShotOf(m_viewport).view;
        const glm::dvec3 sight = view.projection->traits().isParallel ? placementOf(view).forward()
                                                                      : -upVector(m_hub.document.stage()->upAxis());
        const Section cut = Section::through(from, to, sight);
        const Stage& stage = *m_hub.document.stageOf(m_viewport);
        const glm::dvec3 up = upVector(stage.upAxis());
        const auto isLevel = [&](const Section& other) { return glm::dot(other.normal, up) > 0.9999; };
        if (glm::dot(sight, up) > -0.9999 || !view.projection->traits().isParallel ||
            std::ranges::none_of(stage.sections(), isLevel))
            return workspace.addSection(m_viewport, cut);
        // A line on a floor plan asks for a drawing of its own, of the whole height.
        const NamedView section = sectionView(cut, stage.upAxis(), workspace.savedViews);
        workspace.saveView(section);
        workspace.recall(section, m_viewport);
    });
}

void ViewCommands::toggleCut() {
    m_hub.editView(m_viewport, tr("Cut by sections"), Weight::Arranging,
                   [](View& view, const Stage&, double) { view.isCut = !view.isCut; });
}

void ViewCommands::restoreFromPicture(const std::filesystem::path& picture) {
    m_hub.edit(tr("View from picture"), Weight::Editing, [&](Workspace& workspace) {
        Recipe recipe = recipeInPicture(picture, workspace.modelFolders());
        recipe.shot.staging.makeLasting(m_hub.document.scenes());
        View& view = recipe.shot.view;
        if (const auto size = recipe.options.size;
            size && size->height && view.stereo.mode != StereoMode::Quilt && view.warpFile.empty())
            view.aspect = std::clamp(double(size->width) / *size->height * view.crop.w / view.crop.z, 1e-3, 1e3);
        workspace.setShot(m_viewport, recipe.shot);
    });
}

} // namespace oriel
