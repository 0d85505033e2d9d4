#include "ui/viewport/viewport_hub.h"

#include "core/view/framing/framing.h"
#include "ui/common/widgets.h"

namespace oriel {

void ViewportHub::setTool(Tool chosen) {
    tool = chosen;
    pendingPoints.clear();
    emit said(std::array{QString(), tr("Click two points to measure between them. Esc ends."),
                         tr("Click three points; the angle is at the second. Esc ends."),
                         tr("Click the point that should appear at the screen.")}
                  .at(size_t(tool)));
    emit changed();
}

double ViewportHub::aspectOf(int viewport) const {
    const auto found = shown.find(viewport);
    return found == shown.end() ? 1.5 : double(found->second.frame.eyeSize.x) / found->second.frame.eyeSize.y;
}

std::shared_ptr<const Stage> ViewportHub::placedStageOf(int viewport) const {
    auto newest = document.stageOf(viewport);
    const auto found = shown.find(viewport);
    if (newest->hasGeometry() || found == shown.end())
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

bool ViewportHub::editView(int viewport, const QString& name, Weight weight, const ViewChange& change, int gesture) {
    return document.workspace().viewports.contains(viewport) &&
           edit(
               name, weight, [&](Workspace& workspace) { changeView(workspace, viewport, change); }, gesture);
}

} // namespace oriel
