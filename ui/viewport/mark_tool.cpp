#include "ui/viewport/mark_tool.h"

#include "core/export/page/overlay_painter.h"
#include "core/view/picking.h"
#include "ui/common/widgets.h"

namespace oriel {
namespace {

bool isSectionTool(Tool tool) {
    return tool == Tool::Section || tool == Tool::SectionView;
}

} // namespace

std::optional<Snap> MarkTool::snapAt(glm::dvec2 position) const {
    const bool isCurrent = m_frame.stage->scenes() == m_hub.document.scenes();
    if (!isCurrent || !PixelRect{{0, 0}, m_frame.size()}.contains(glm::floor(position)))
        return std::nullopt;
    return snap(m_frame, position, m_reach);
}

void MarkTool::aim(glm::dvec2 position, bool followsAxis) {
    auto& [mark, next, axis] = m_hub.marking;
    next = snapAt(position);
    // A section's line usually starts and ends beside the model.
    if (const Camera& camera = m_frame.camera; !next && isSectionTool(m_hub.tool) && position.x >= 0)
        next = Snap{camera.worldRay(m_frame.paneAt(position).area.uvAt(position)).at(camera.placement.distance())};
    if (next && !mark.points.empty() && (axis || followsAxis)) {
        const glm::dvec3 last = mark.points.back().inWorld(*m_frame.stage);
        const glm::dvec3 way = glm::abs(next->point - last);
        const int along = axis.value_or(way.x >= std::max(way.y, way.z) ? 0 : (way.y >= way.z ? 1 : 2));
        // As far along the axis as what was snapped, which is how parallel walls are measured square.
        const double reached = next->point[along];
        next->point = last;
        next->point[along] = reached;
    }
    emit m_hub.markingChanged();
}

void MarkTool::addPoint() {
    Mark& mark = m_hub.marking.mark;
    const std::optional<Snap> next = m_hub.marking.next;
    if (!next)
        return;
    const MarkPoint point = MarkPoint::at(next->point, *m_frame.stage, next->model);
    const bool closesArea = (mark.kind == MarkKind::Area || mark.kind == MarkKind::Volume) && mark.points.size() >= 3 &&
                            point == mark.points.front();
    if (!closesArea && (mark.points.empty() || point != mark.points.back()))
        mark.points.push_back(point);
    m_hub.marking.axis.reset();
    if (closesArea || mark.points.size() == pointCountOf(mark.kind).most)
        finish();
    emit m_hub.markingChanged();
}

void MarkTool::finish() {
    const Mark mark = m_hub.marking.mark;
    if (mark.points.size() < pointCountOf(mark.kind).least)
        return;
    m_hub.marking = {{mark.kind}};
    if (const Tool tool = m_hub.tool; tool != Tool::Mark) {
        m_hub.setTool(Tool::Select);
        const auto selected = m_hub.document.selectedModel();
        const auto isOnSelected = [&](const MarkPoint& point) { return !selected || point.model == selected; };
        if (isSectionTool(tool) || std::ranges::all_of(mark.points, isOnSelected))
            emit m_hub.pointsPicked(tool, mark.worldPoints(*m_frame.stage));
        else
            emit m_hub.said(
                tr("Nothing was moved: the points are not on the selected model. Select theirs, or none to move all."));
        return;
    }
    if (!m_hub.edit(tr("Measure"), Weight::Editing, [&](Workspace& workspace) { workspace.marks.push_back(mark); }))
        return;
    const Workspace& workspace = m_hub.document.workspace();
    emit m_hub.said(mark.kind == MarkKind::Volume
                        ? tr("The Marks panel has the volume, and the choice of its base.")
                        : choiceLabel(nameOf(mark.kind)) + " " + qt(labelOf(mark, workspace.markStyle, m_frame)));
    emit m_hub.markAdded(workspace.marks.size() - 1);
}

bool MarkTool::pressKey(int key) {
    static const std::map<int, int> axes = {{Qt::Key_Right, 0}, {Qt::Key_Left, 1}, {Qt::Key_Up, 2}};
    auto& [mark, next, axis] = m_hub.marking;
    if (mark.points.empty())
        return false;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        finish();
    } else if (key == Qt::Key_Backspace) {
        mark.points.pop_back();
    } else if (axes.contains(key)) {
        axis = axis == axes.at(key) ? std::nullopt : std::optional(axes.at(key));
    } else {
        return false;
    }
    emit m_hub.markingChanged();
    return true;
}

std::optional<MarkTool::Grip> MarkTool::gripAt(glm::dvec2 position) const {
    const Marks& marks = m_hub.document.workspace().marks;
    std::optional<Grip> found;
    for (size_t mark = 0; mark < marks.size(); ++mark)
        for (size_t point = 0; marks[mark].isShown && point < marks[mark].points.size(); ++point) {
            const auto seen =
                positionIn(m_frame, m_frame.paneAt(position), marks[mark].points[point].inWorld(*m_frame.stage));
            if (seen && glm::distance(*seen, position) < m_reach && (!found || mark == m_hub.selectedMark))
                found = {mark, point};
        }
    return found;
}

void MarkTool::move(Grip grip, glm::dvec2 position, int gesture) {
    const std::optional<Snap> target = snapAt(position);
    m_hub.marking.next = target;
    m_hub.edit(
        tr("Move point"), Weight::Editing,
        [&](Workspace& workspace) {
            // A key may have undone the mark while it was held.
            if (Marks& marks = workspace.marks;
                target && grip.mark < marks.size() && grip.point < marks[grip.mark].points.size())
                marks[grip.mark].points[grip.point] = MarkPoint::at(target->point, *m_frame.stage, target->model);
        },
        gesture);
    emit m_hub.markingChanged();
}

} // namespace oriel
