#include "ui/viewport/view_commands.h"

#include "core/export/job/sizing.h"
#include "core/export/metadata/metadata.h"
#include "core/params/bind.h"
#include "core/scene/query/cuts.h"
#include "core/scene/query/queries.h"
#include "core/view/framing/framing.h"
#include "core/view/framing/standpoint.h"
#include "ui/common/widgets.h"

namespace oriel {
namespace {

/// A little below eye height in a building, where plans are cut; through the middle of anything else.
Section planSection(const Stage& stage) {
    const glm::dvec3 up = upVector(stage.upAxis());
    const auto eye = findStandpoint(stage);
    const auto floor = eye ? castRay(stage, {.origin = *eye, .direction = -up, .asDrawn = false}) : std::nullopt;
    if (!floor)
        return Section::rounded(up, glm::dot(up, eye.value_or(stage.exactBounds().centre())), stage.size());
    const auto at = [&](double share) {
        return Section::rounded(up, glm::dot(up, floor->point) + share * floor->distance, stage.size());
    };
    const Section usual = at(0.75);
    const Section higher = at(1);
    // Fewer pieces mean that the higher cut passes above the furniture.
    return 5 * cutThrough(stage, higher).lines.size() < 4 * cutThrough(stage, usual).lines.size() ? higher : usual;
}

Section middleSection(const Stage& stage, glm::dvec3 normal) {
    return Section::rounded(normal, glm::dot(normal, stage.exactBounds().centre()), stage.size());
}

/// Through the middle, taking away the half on the camera's side; empty unless the camera looks along an axis.
std::optional<Section> facingSection(const Stage& stage, glm::dvec3 forward) {
    const glm::dvec3 normal = glm::round(-forward) + 0.0;
    if (glm::length(normal) != 1 || glm::dot(normal, -forward) < 0.999)
        return std::nullopt;
    return middleSection(stage, normal);
}

/// A panorama of a cut room would lack its ceiling.
View switched(const View& view, const AnyProjection& projection, const Stage& stage, double aspect) {
    if (view.projection->name() == projection->name())
        return view;
    View result = reprojected(view, projection, stage, aspect);
    result.isCut = view.isCut && !(projection->traits().surrounds && !stage.sections().empty());
    return result;
}

} // namespace

void ViewCommands::setProjection(const AnyProjection& projection) {
    m_hub.editView(
        m_viewport, tr("Change projection"), Weight::Arranging,
        [&](View& view, const Stage& stage, double aspect) { view = switched(view, projection, stage, aspect); });
}

void ViewCommands::toggleOrthographic() {
    setProjection(AnyProjection::named(m_hub.viewOf(m_viewport).projection->traits().isParallel ? "perspective"
                                                                                                : "orthographic"));
}

void ViewCommands::assign(const QString& name, const Assignments& flags) {
    m_hub.editView(m_viewport, name, Weight::Arranging, [&](View& view, const Stage& stage, double) {
        Shot shot{view};
        applyAssignments(shot, flags, stage, m_hub.document.workspace().savedViews);
        view = shot.view;
    });
}

void ViewCommands::applyPreset(const Preset& preset) {
    m_hub.editView(m_viewport, translated(preset.label), Weight::Arranging,
                   [&](View& view, const Stage& stage, double aspect) {
                       Shot shot{switched(view, AnyProjection::named(preset.assignments.front().value), stage, aspect)};
                       applyAssignments(shot, preset.assignments, stage);
                       view = shot.view;
                   });
}

void ViewCommands::lookFrom(StandardView side) {
    m_hub.editView(m_viewport, tr("Standard view"), Weight::Looking, [&](View& view, const Stage&, double) {
        const auto position = view.projection->traits().surrounds ? view.aim.position : std::nullopt;
        view.aim = Aim::from(side);
        view.aim.position = position;
        view.level = view.level && anglesOf(side).pitch == 0;
        view.aspect.reset();
        if (view.projection->traits().isParallel)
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
        if (workspace.staging.sections.empty()) {
            workspace.staging.sections = {planSection(*m_hub.document.stageOf(m_viewport))};
            // The cut belongs to the plan alone.
            for (auto& [id, state] : workspace.viewports)
                state.view.isCut = false;
            for (NamedView& saved : workspace.savedViews)
                saved.view.isCut = false;
        }
        m_hub.changeView(workspace, m_viewport, [](View& view, const Stage&, double) {
            view = {.aim = Aim::from(StandardView::Top),
                    .projection = AnyProjection::named("orthographic"),
                    .shading = view.shading};
        });
    });
}

void ViewCommands::showAsPlate() {
    m_hub.editView(m_viewport, tr("Change projection"), Weight::Arranging,
                   [](View& view, const Stage& stage, double aspect) {
                       if (view.aim == Aim() || view.projection->traits().surrounds)
                           view.aim = Aim::from(StandardView::Front);
                       view = switched(view, AnyProjection::named("orthographic"), stage, aspect);
                       view.stereo = {};
                   });
}

void ViewCommands::addSection() {
    m_hub.edit(tr("Add section"), Weight::Editing, [&](Workspace& workspace) {
        const Stage& stage = *m_hub.document.stage();
        View& view = workspace.viewports.at(m_viewport).view;
        std::vector<Section>& sections = workspace.staging.sections;
        std::vector<Section> candidates = {planSection(stage)};
        for (const int axis : {2, 0})
            candidates.push_back(middleSection(stage, glm::abs(worldFromLevel(stage.upAxis())[axis]) + 0.0));
        if (const auto facing = facingSection(stage, cameraFor(view, stage, 1).placement.forward());
            facing && facing->normal != candidates[0].normal)
            candidates.insert(candidates.begin(), *facing);
        const auto isNew = [&](const Section& candidate) {
            return std::ranges::count(sections, candidate.normal, &Section::normal) == 0;
        };
        const auto found = std::ranges::find_if(candidates, isNew);
        sections.push_back(found == candidates.end() ? candidates.front() : *found);
        view.isCut = true;
    });
}

void ViewCommands::toggleCut() {
    m_hub.editView(m_viewport, tr("Cut by sections"), Weight::Arranging,
                   [](View& view, const Stage&, double) { view.isCut = !view.isCut; });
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
