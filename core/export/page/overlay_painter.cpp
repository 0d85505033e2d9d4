#include "core/export/page/overlay_painter.h"

#include "core/base/text.h"
#include "core/export/page/label_placer.h"
#include "core/export/page/legend.h"
#include "core/view/picking.h"

#include <numbers>
#include <numeric>

namespace oriel {
namespace {

constexpr Ink measureInk{0xff, 0xc5, 0x3d, 255};

bool isComplete(const Mark& mark) {
    return mark.points.size() >= pointCountOf(mark.kind).least;
}

bool isOutline(const Mark& mark) {
    return mark.kind == MarkKind::Area || mark.kind == MarkKind::Volume;
}

glm::dvec2 tagSize(Painter& painter, const std::string& text) {
    return {painter.textWidth(text, OverlayPainter::textHeight) + 10, 1.5 * OverlayPainter::textHeight};
}

/// The lines that show a mark, as one path.
std::vector<glm::dvec3> pathOf(const Mark& mark, const Stage& stage) {
    std::vector<glm::dvec3> points = mark.worldPoints(stage);
    if (!isComplete(mark))
        return points;
    if (const glm::dvec3 up = upVector(stage.upAxis()); mark.kind == MarkKind::Height)
        return {points[0], points[0] + up * glm::dot(up, points[1] - points[0]), points[1]};
    if (const Circle circle = mark.kind == MarkKind::Radius ? circleThrough(points) : Circle{{}, infinity};
        circle.radius < 1e3 * stage.size()) {
        constexpr int steps = 72;
        const glm::dvec3 first = points[0] - circle.centre;
        const glm::dvec3 second =
            glm::cross(glm::normalize(glm::cross(points[1] - points[0], points[2] - points[0])), first);
        points = {circle.centre};
        for (int step = 0; step <= steps; ++step)
            points.push_back(circle.centre + first * std::cos(2 * std::numbers::pi * step / steps) +
                             second * std::sin(2 * std::numbers::pi * step / steps));
    }
    if (isOutline(mark))
        points.push_back(points.front());
    return points;
}

/// What its label points at.
glm::dvec3 anchorOf(const Mark& mark, const Stage& stage) {
    const std::vector<glm::dvec3> path = pathOf(mark, stage);
    if (isOutline(mark))
        return path[0] + std::accumulate(path.begin() + 1, path.end(), glm::dvec3(0),
                                         [&](glm::dvec3 sum, glm::dvec3 point) { return sum + (point - path[0]); }) /
                             double(path.size() - 1);
    if (mark.kind == MarkKind::Pin || mark.kind == MarkKind::Angle || mark.kind == MarkKind::Path)
        return mark.kind == MarkKind::Angle ? path[1] : path.back();
    return (path[0] + path[1]) / 2.0;
}

} // namespace

std::string labelOf(const Mark& mark, const MarkStyle& style, const Frame& frame) {
    const MeasureFormat format(style, *frame.stage);
    const std::vector<glm::dvec3> points = mark.worldPoints(*frame.stage);
    if (mark.kind == MarkKind::Pin)
        return mark.note.empty() ? format.coordinates(points[0]) : withoutControls(mark.note);
    std::string label = (mark.note.empty() ? "" : withoutControls(mark.note) + ": ") + format.valueOf(mark);
    if (mark.kind == MarkKind::Distance && frame.camera.projection->traits().isParallel)
        if (const double flat = glm::length(glm::cross(points[1] - points[0], frame.camera.placement.forward()));
            flat < 0.9995 * glm::distance(points[0], points[1]))
            label += " (" + format.length(flat) + " as seen)";
    if (const Camera& camera = frame.camera; mark.kind == MarkKind::Distance) {
        const auto from = camera.projection->unrolled(camera.placement.toCamera(points[0]));
        const auto to = camera.projection->unrolled(camera.placement.toCamera(points[1]));
        if (from && to)
            label += " (" + format.length(glm::distance(glm::dvec2(*from), glm::dvec2(*to))) + " unrolled)";
    }
    return label;
}

void OverlayPainter::drawTag(Painter& painter, glm::dvec2 centre, const std::string& text) {
    const glm::dvec2 size = tagSize(painter, text);
    painter.fillBox(centre - size / 2.0, size, {20, 22, 26, 200}, 4);
    painter.drawText(text, centre + glm::dvec2(5 - size.x / 2, 0.35 * textHeight), {textHeight, whiteInk});
}

void OverlayPainter::drawCaption(Painter& painter, const std::string& text) const {
    for (const Pane& pane : m_frame.panes())
        drawTag(painter, (glm::dvec2(pane.area.origin) + m_corner) / m_pixelRatio + 8.0 + tagSize(painter, text) / 2.0,
                text);
}

void OverlayPainter::drawLegend(Painter& painter, double raised) const {
    if (const auto legend = Legend::of(m_frame))
        for (const Pane& pane : m_frame.panes())
            legend->draw(painter, (glm::dvec2(pane.area.origin) + m_corner) / m_pixelRatio,
                         glm::dvec2(pane.area.size) / m_pixelRatio - glm::dvec2(0, raised));
}

std::optional<glm::dvec2> OverlayPainter::place(glm::dvec3 point, const Pane& pane) const {
    const auto position = positionIn(m_frame, pane, point);
    if (!position || !(glm::length(*position) < 3e4 * m_pixelRatio))
        return std::nullopt;
    return (*position + m_corner) / m_pixelRatio;
}

void OverlayPainter::drawCurve(Painter& painter, const Stroke& stroke, int steps,
                               const std::function<glm::dvec3(double)>& pointAt) const {
    for (const Pane& pane : m_frame.panes()) {
        // A leap means that the curve left at one edge of a panorama and came back at another.
        const double leap = m_frame.camera.isFlat() ? infinity : pane.area.size.x / m_pixelRatio / 8;
        std::vector<Segment> pieces;
        std::optional<glm::dvec2> last;
        for (int step = 0; step <= steps; ++step) {
            const auto next = place(pointAt(double(step) / steps), pane);
            if (last && next && glm::distance(*last, *next) < leap)
                pieces.push_back({*last, *next});
            last = next;
        }
        painter.drawSegments(pieces, stroke);
    }
}

void OverlayPainter::drawLine(Painter& painter, const Stroke& stroke, glm::dvec3 from, glm::dvec3 to) const {
    drawCurve(painter, stroke, m_frame.camera.isFlat() ? 8 : 64,
              [&](double share) { return glm::mix(from, to, share); });
}

void OverlayPainter::drawDot(Painter& painter, glm::dvec3 point, double radius, Ink fill, const Stroke& rim) const {
    for (const Pane& pane : m_frame.panes())
        if (const auto centre = place(point, pane))
            painter.drawDot(*centre, radius, fill, rim);
}

void OverlayPainter::drawShape(Painter& painter, const Mark& mark, Ink ink) const {
    const std::vector<glm::dvec3> path = pathOf(mark, *m_frame.stage);
    for (const Stroke& stroke : {Stroke{{0, 0, 0, 130}, 3.5}, Stroke{ink, 1.6}})
        for (size_t index = 1; index < path.size(); ++index)
            drawLine(painter, stroke, path[index - 1], path[index]);
    for (const glm::dvec3& point : mark.worldPoints(*m_frame.stage))
        drawDot(painter, point, mark.kind == MarkKind::Pin ? 4.5 : 3.5, ink, {{0, 0, 0, 160}});
}

void OverlayPainter::drawMarks(Painter& painter, const Marks& marks, const MarkStyle& style) const {
    for (const Mark& mark : marks)
        if (mark.isShown)
            drawShape(painter, mark, measureInk);
    for (const Pane& pane : m_frame.panes()) {
        const glm::dvec2 min = (glm::dvec2(pane.area.origin) + m_corner) / m_pixelRatio;
        const glm::dvec2 max = (glm::dvec2(pane.area.end()) + m_corner) / m_pixelRatio;
        LabelPlacer placer(min, max);
        std::vector<std::pair<glm::dvec2, std::string>> tags;
        for (const Mark& mark : marks) {
            const auto anchor =
                mark.isShown && isComplete(mark) ? place(anchorOf(mark, *m_frame.stage), pane) : std::nullopt;
            if (!anchor || glm::clamp(*anchor, min - 1.0, max + 1.0) != *anchor)
                continue;
            const std::string label = labelOf(mark, style, m_frame);
            const glm::dvec2 wanted = *anchor - glm::dvec2(0, isOutline(mark) ? 0 : 16);
            tags.emplace_back(placer.place(wanted, tagSize(painter, label)), label);
            if (glm::distance(tags.back().first, wanted) > textHeight)
                painter.drawSegments(std::array{Segment{*anchor, tags.back().first}}, {measureInk, 1});
        }
        for (const auto& [centre, label] : tags)
            drawTag(painter, centre, label);
    }
}

} // namespace oriel
