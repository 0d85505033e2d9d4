#include "ui/viewport/viewport_hub.h"

#include "core/view/framing/framing.h"
#include "ui/common/widgets.h"

namespace oriel {

ViewportHub::ViewportHub(Document& shownDocument) : document(shownDocument) {
    document.observe(Change::Models, this, [this] { marking = {{marking.mark.kind}}; });
    connect(&flightPlayer, &FlightPlayer::moved, this, &ViewportHub::liveShotChanged);
    document.observe(Change::Marks, this, [this] {
        if (selectedMark >= document.workspace().marks.size())
            selectedMark.reset();
    });
}

void ViewportHub::setTool(Tool chosen, MarkKind kind) {
    tool = chosen;
    marking = {{std::array{kind, kind, kind, MarkKind::Radius, MarkKind::Distance, MarkKind::Pin, MarkKind::Distance,
                           kind, kind, MarkKind::Distance, kind}
                    .at(size_t(tool))}};
    const std::array hints = {tr("Click two points. Shift or an arrow key holds the second to an axis."),
                              tr("Click along the path, and end it with a double click or Enter."),
                              tr("Click three points; the angle is at the second."),
                              tr("Click three points on the circle."),
                              tr("Click the corners, and end with a double click or Enter."),
                              tr("Click two points; the height is that of the second above the first."),
                              tr("Click where the pin goes, then type its text."),
                              tr("Click the corners of the outline, and end with a double click or Enter.")};
    emit said(std::array{
        QString(), hints.at(size_t(kind)), tr("Click the point that should appear at the screen."),
        tr("Click three points that should be level."), tr("Click two points whose distance you know."),
        tr("Click the point that should be the origin."),
        tr("Click two points on the section's line. What lies to its left stays."),
        tr("Drag to the right for the parts within the box, or to the left for all that it touches."),
        tr("Click the floor where you want to stand."), tr("Click the left end of the section, then its right end."),
        tr("Drag the light around the picture. The farther out, the lower it lies.")}
                  .at(size_t(tool)));
    emit changed();
}

void ViewportHub::selectMark(std::optional<size_t> index) {
    if (std::exchange(selectedMark, index) != index)
        emit changed();
}

Shot ViewportHub::pinnedShotOf(int viewport) const {
    Shot shot = flightPlayer.shotIn(viewport).value_or(document.workspace().shotOf(viewport));
    shot.view.stereo = viewOf(viewport).stereo;
    shot.view = pinned(shot.view, *placedStageOf(viewport), aspectOf(viewport));
    return shot;
}

ViewportHub::LiveShot ViewportHub::liveShotOf(int viewport) const {
    if (const auto flown = flightPlayer.shotIn(viewport))
        return {flightPlayer.stageOf(*flown), withHead(flown->view, head), flown->look};
    return {document.stageOf(viewport), withHead(viewOf(viewport), head), document.workspace().look};
}

double ViewportHub::aspectOf(int viewport) const {
    const auto found = shown.find(viewport);
    if (found == shown.end())
        return 1.5;
    const Frame& frame = found->second.frame;
    return frame.stereo.mode == StereoMode::Quilt ? frame.camera.aspect : double(frame.eyeSize.x) / frame.eyeSize.y;
}

std::shared_ptr<const Stage> ViewportHub::placedStageOf(int viewport) const {
    auto newest = document.stageOf(viewport);
    const auto found = shown.find(viewport);
    if (newest->hasGeometry() || found == shown.end() || found->second.frame.vessel)
        return newest;
    const std::shared_ptr<const Stage>& onShow = found->second.frame.stage;
    Staging then = newest->staging();
    then.time = onShow->staging().time;
    return onShow->scenes() == newest->scenes() && onShow->staging() == then ? onShow : newest;
}

bool ViewportHub::edit(const QString& name, Weight weight, const std::function<void(Workspace&)>& change, int gesture) {
    try {
        document.edit(name, weight, change, gesture);
        return true;
    } catch (const Error& error) {
        emit said(inWindowTerms(error.what()));
    }
    return false;
}

void ViewportHub::changeView(Workspace& workspace, int viewport, const ViewChange& change) const {
    const ViewportState& state = workspace.viewports.at(viewport);
    // Models that are being compared have one camera, which is fitted to all of them.
    const bool compares = state.isComparing();
    const auto stage = compares ? document.stage() : placedStageOf(viewport);
    View view = state.view;
    change(view, *stage, aspectOf(viewport));
    workspace.setView(viewport, compares ? pinned(view, *stage, aspectOf(viewport)) : view);
}

void ViewportHub::moveCamera(int viewport, const QString& name, int gesture, const Move& move) {
    editView(
        viewport, name, Weight::Looking,
        [&](View& view, const Stage& stage, double aspect) {
            // Whoever takes hold of a flying camera goes on from where it is.
            if (const auto flown = flightPlayer.shotIn(viewport)) {
                view.aim = flown->view.aim;
                view.projection = flown->view.projection;
            }
            if (!view.aim.camera.empty())
                view.aspect.reset();
            view = pinned(view, stage, aspect);
            Placement placement = view.level ? placementOf(view).levelled(stage.upAxis()) : placementOf(view);
            move(placement, view, cameraFor(view, stage, aspect), stage);
            if (glm::length(placement.location) < Limits::largest / 10 && placement.distance() > 1e-7 * stage.size() &&
                placement.distance() < 1e6 * stage.size())
                view.aim = Aim::at(placement);
        },
        gesture);
}

bool ViewportHub::editView(int viewport, const QString& name, Weight weight, const ViewChange& change, int gesture) {
    return document.workspace().viewports.contains(viewport) &&
           edit(
               name, weight, [&](Workspace& workspace) { changeView(workspace, viewport, change); }, gesture);
}

} // namespace oriel
