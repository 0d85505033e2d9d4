#include "ui/viewport/find_commands.h"

#include "core/camera/projections/orthographic.h"
#include "core/camera/projections/rollout.h"
#include "core/scene/finds/vessel_report.h"
#include "core/view/finds/find_framing.h"
#include "core/view/framing/framing.h"
#include "core/view/view_edits.h"
#include "ui/common/widgets.h"

#include <QGuiApplication>
#include <QScopeGuard>

#include <QEventLoop>
#include <thread>

namespace oriel {
namespace {

constexpr double lowestLight = 2; // Degrees.

/// The uncropped picture's point, in a rollout's lengths.
glm::dvec2 unrolledAt(const Camera& camera, glm::dvec2 uv) {
    const Frustum window = camera.projection->unrolledWindow(camera.aspect).value_or(Frustum());
    return glm::mix(window.min, window.max, camera.viewport.toUncropped(uv) / 2.0 + 0.5);
}

} // namespace

Stage FindCommands::subject(const Staging& staging) const {
    const Document& document = m_hub.document;
    const std::optional<uint32_t> selected = document.selectedModel();
    Staging shown = staging;
    for (uint32_t model = 0; model < document.scenes().size(); ++model)
        if (selected ? model != *selected : document.workspace().viewports.at(m_viewport).hiddenModels.contains(model))
            shown.hidden.push_back(referenceTo(document.scenes(), {model, 0}));
    return Stage(document.scenes(), shown);
}

bool FindCommands::measureFirst(bool fitsAfresh) const {
    Staging staging = m_hub.document.workspace().staging;
    if (fitsAfresh)
        staging.axes.push_back({.isToBeFitted = true});
    const Stage stage = subject(staging);
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    const QScopeGuard cursor(&QGuiApplication::restoreOverrideCursor);
    QEventLoop waiting;
    const std::jthread measuring([&] {
        try {
            vesselOf(Stage(stage.scenes(), withAxisStored(stage)));
        } catch (const std::exception&) { // The edit meets it again, and says so.
        }
        QMetaObject::invokeMethod(&waiting, &QEventLoop::quit, Qt::QueuedConnection);
    });
    waiting.exec(QEventLoop::ExcludeUserInputEvents);
    return stage.scenes() == m_hub.document.scenes() && m_hub.document.workspace().viewports.contains(m_viewport);
}

void FindCommands::storeAxis(Workspace& workspace) const {
    workspace.staging.axes = withAxisStored(subject(workspace.staging)).axes;
}

void FindCommands::sayFigures() const {
    const Stage stage = subject(m_hub.document.workspace().staging);
    QStringList figures;
    for (const auto& [label, value] : VesselReport(*vesselOf(stage), stage.metresPerUnit()).rows)
        figures.append(qt(label + ": " + value));
    emit m_hub.said(figures.join(".  "));
}

void FindCommands::fitAxis() {
    if (!measureFirst(true))
        return;
    if (m_hub.edit(tr("Fit the axis"), Weight::Editing, [&](Workspace& workspace) {
            workspace.staging.axes.push_back({.isToBeFitted = true});
            storeAxis(workspace);
        }))
        sayFigures();
}

void FindCommands::reverseAxis() {
    m_hub.edit(tr("Reverse the axis"), Weight::Editing, [&](Workspace& workspace) {
        storeAxis(workspace);
        workspace.staging.axes.back().direction *= -1;
    });
}

void FindCommands::standOnAxis() {
    if (!measureFirst(false))
        return;
    const bool isDone = m_hub.edit(tr("Stand on the axis"), Weight::Editing, [&](Workspace& workspace) {
        const Staging standing = standingOnAxis(subject(workspace.staging));
        workspace.staging.transforms = standing.transforms;
        workspace.staging.axes = standing.axes;
        const Stage after(m_hub.document.scenes(), workspace.staging);
        for (auto& [id, state] : workspace.viewports)
            if (id == m_viewport || state.view.aim.position || state.view.aim.target)
                workspace.setView(id, framing(id == m_viewport ? seenFrom(state.view, StandardView::Front) : state.view,
                                              after, m_hub.aspectOf(id), after.outline()));
    });
    if (isDone)
        sayFigures();
}

void FindCommands::toggleDrawing() {
    if (!isVesselDrawing(m_hub.viewOf(m_viewport)) && !measureFirst(false))
        return;
    m_hub.edit(tr("Vessel drawing"), Weight::Editing, [&](Workspace& workspace) {
        View view = m_hub.viewOf(m_viewport);
        view.vessel = {.isDrawn = !isVesselDrawing(view)};
        if (view.vessel.isDrawn) {
            storeAxis(workspace);
            view.stereo = {};
        }
        view.projection = Orthographic();
        view.aim = Aim::from(StandardView::Front);
        workspace.setView(m_viewport, view);
    });
}

void FindCommands::toggleRollout() {
    m_hub.editView(m_viewport, tr("Change projection"), Weight::Arranging,
                   [](View& view, const Stage& stage, double aspect) {
                       view = withProjection(view, isRollout(view) ? AnyProjection() : Rollout(), stage, aspect);
                   });
}

void FindCommands::shade(Shading shading) {
    m_hub.editView(m_viewport, tr("Shading"), Weight::Arranging,
                   [&](View& view, const Stage&, double) { view.shading = shading; });
}

void FindCommands::toggleLightTool() {
    if (m_hub.tool != Tool::Light)
        shade(Shading::Raking);
    m_hub.setTool(m_hub.tool == Tool::Light ? Tool::Select : Tool::Light);
}

// The height falls as the square of the way out, which leaves most room for the low angles that show most.
glm::dvec2 FindCommands::placeOfLight(glm::dvec2 angles) {
    const double out = 1 - std::sqrt(std::clamp((angles.y - lowestLight) / (90 - lowestLight), 0.0, 1.0));
    return out * glm::dvec2(std::cos(glm::radians(angles.x)), std::sin(glm::radians(angles.x)));
}

void FindCommands::moveLightTo(glm::dvec2 place, int gesture) {
    const double in = std::max(1 - glm::length(place), 0.0);
    m_hub.editView(
        m_viewport, tr("Move the light"), Weight::Arranging,
        [&](View& view, const Stage&, double) {
            view.shading = Shading::Raking;
            view.rakingLight = {glm::mod(std::round(glm::degrees(std::atan2(place.y, place.x))), 360.0),
                                std::round(2 * (lowestLight + (90 - lowestLight) * in * in)) / 2};
        },
        gesture);
}

void FindCommands::slideRollout(glm::dvec2 from, glm::dvec2 to, int gesture) {
    m_hub.moveCamera(m_viewport, tr("Pan"), gesture, [&](Placement&, View& view, const Camera& camera, const Stage&) {
        view.projection->slide(unrolledAt(camera, from) - unrolledAt(camera, to));
    });
}

void FindCommands::zoomRollout(glm::dvec2 about, double factor, int gesture) {
    m_hub.moveCamera(
        m_viewport, tr("Zoom"), gesture, [&](Placement&, View& view, const Camera& camera, const Stage& stage) {
            Camera nearer = camera;
            nearer.projection->magnify(factor);
            if (const double across = glm::distance(unrolledAt(nearer, {-1, -1}), unrolledAt(nearer, {1, 1}));
                !(across > 1e-5 * stage.size() && across < 1e2 * stage.size()))
                return;
            view.projection->magnify(factor);
            view.projection->slide(unrolledAt(camera, about) - unrolledAt(nearer, about));
        });
}

} // namespace oriel
