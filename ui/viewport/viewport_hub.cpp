#include "ui/viewport/viewport_hub.h"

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

bool ViewportHub::edit(const QString& name, Weight weight, const std::function<void(Workspace&)>& change, int gesture) {
    try {
        document.edit(name, weight, change, gesture);
        return true;
    } catch (const FieldError& error) {
        emit said(choiceLabel(error.key()) + ": " + qt(error.cause()));
    } catch (const Error& error) {
        emit said(qt(error.what()));
    }
    return false;
}

bool ViewportHub::editView(int viewport, const QString& name, Weight weight, const ViewChange& change, int gesture) {
    return document.workspace().viewports.contains(viewport) &&
           edit(
               name, weight,
               [&](Workspace& workspace) {
                   View view = viewOf(viewport);
                   change(view, *document.stageOf(viewport), aspectOf(viewport));
                   workspace.setView(viewport, view);
               },
               gesture);
}

} // namespace oriel
