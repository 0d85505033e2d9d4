#include "ui/viewport/view_commands.h"

#include "core/export/metadata.h"
#include "core/export/sizing.h"
#include "core/params/bind.h"
#include "core/scene/queries.h"
#include "core/view/framing.h"
#include "core/view/standpoint.h"
#include "ui/common/widgets.h"

namespace oriel {
namespace {

/// At three quarters of eye height in a building, where plans are cut; through the middle of anything else.
Section planSection(const Stage& stage) {
    const glm::dvec3 up = upVector(stage.upAxis());
    double height = glm::dot(up, stage.exactBounds().centre());
    if (const auto eye = findStandpoint(stage)) {
        const auto floor = castRay(stage, {.origin = *eye, .direction = -up, .asDrawn = false});
        height = glm::dot(up, *eye) - (floor ? floor->distance / 4 : 0);
    }
    const double step = roundStep(stage.size() / 1000);
    return {up, parseNumber(formatNumber(std::round(height / step) * step, 12)).value_or(height)};
}

} // namespace

void ViewCommands::setProjection(const AnyProjection& projection) {
    m_hub.editView(m_viewport, tr("Change projection"), Weight::Arranging,
                   [&](View& view, const Stage& stage, double aspect) {
                       if (view.projection->name() != projection->name())
                           view = reprojected(view, projection, stage, aspect);
                   });
}

void ViewCommands::toggleOrthographic() {
    setProjection(
        AnyProjection::named(m_hub.viewOf(m_viewport).projection->isParallel() ? "perspective" : "orthographic"));
}

void ViewCommands::assign(const QString& name, const Assignments& flags) {
    m_hub.editView(m_viewport, name, Weight::Arranging, [&](View& view, const Stage& stage, double) {
        Shot shot{view};
        applyAssignments(shot, flags, stage, m_hub.document.workspace().savedViews);
        view = shot.view;
    });
}

void ViewCommands::applyPreset(const Preset& preset) {
    m_hub.editView(
        m_viewport, translated(preset.label), Weight::Arranging, [&](View& view, const Stage& stage, double aspect) {
            Shot shot{reprojected(view, AnyProjection::named(preset.assignments.front().value), stage, aspect)};
            applyAssignments(shot, preset.assignments, stage);
            view = shot.view;
        });
}

void ViewCommands::lookFrom(StandardView side) {
    m_hub.editView(m_viewport, tr("Standard view"), Weight::Looking, [&](View& view, const Stage&, double) {
        const auto position = view.projection->surrounds() ? view.aim.position : std::nullopt;
        view.aim = Aim::from(side);
        view.aim.position = position;
        view.level = view.level && anglesOf(side).pitch == 0;
        view.aspect.reset();
        if (view.projection->isParallel())
            view.projection = AnyProjection::named(view.projection->name());
    });
}

void ViewCommands::frameAll() {
    m_hub.editView(m_viewport, tr("Frame all"), Weight::Looking, [](View& view, const Stage& stage, double aspect) {
        view = framing(view, stage, aspect, stage.outline());
    });
}

void ViewCommands::frameSelection() {
    const auto selection = m_hub.document.selection();
    const Box box = selection ? m_hub.document.stageOf(m_viewport)->boundsOf(*selection) : Box();
    if (box.empty())
        return frameAll();
    std::array<glm::dvec3, 8> corners{};
    for (size_t corner = 0; corner < corners.size(); ++corner)
        corners[corner] = box.corner(int(corner));
    m_hub.editView(
        m_viewport, tr("Frame selection"), Weight::Looking,
        [&](View& view, const Stage& stage, double aspect) { view = framing(view, stage, aspect, corners); });
}

void ViewCommands::showFloorPlan() {
    m_hub.edit(tr("Floor plan"), Weight::Editing, [&](Workspace& workspace) {
        if (workspace.staging.sections.empty())
            workspace.staging.sections = {planSection(*m_hub.document.stage())};
        workspace.setView(m_viewport, {.aim = Aim::from(StandardView::Top),
                                       .projection = AnyProjection::named("orthographic"),
                                       .shading = m_hub.viewOf(m_viewport).shading});
    });
}

void ViewCommands::addSection() {
    m_hub.edit(tr("Add section"), Weight::Editing, [&](Workspace& workspace) {
        const Stage& stage = *m_hub.document.stage();
        std::vector<Section>& sections = workspace.staging.sections;
        const glm::dvec3 normal = glm::abs(worldFromLevel(stage.upAxis())[sections.size() % 2 == 1 ? 2 : 0]);
        sections.push_back(sections.empty() ? planSection(stage)
                                            : Section{normal, glm::dot(normal, stage.bounds().centre())});
    });
}

void ViewCommands::restoreFromPicture(const std::filesystem::path& picture) {
    m_hub.edit(tr("View from picture"), Weight::Editing, [&](Workspace& workspace) {
        std::vector<std::filesystem::path> folders;
        for (const ModelSource& model : workspace.models)
            folders.push_back(model.file.parent_path());
        Recipe recipe = recipeInPicture(picture, folders);
        View& view = recipe.shot.view;
        if (const auto size = recipe.options.size; size && size->height)
            view.aspect = std::clamp(double(size->width) / *size->height * view.crop.w / view.crop.z, 1e-3, 1e3);
        workspace.setShot(m_viewport, recipe.shot);
    });
}

} // namespace oriel
