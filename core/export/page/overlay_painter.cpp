#include "core/export/page/overlay_painter.h"

#include "core/base/text.h"
#include "core/view/picking.h"

namespace oriel {
namespace {

constexpr Ink measureInk{0xff, 0xc5, 0x3d, 255};

} // namespace

std::string measurementText(const Measurement& points, const Frame& frame) {
    const auto length = [&](double units) { return formatLength(units, frame.stage->metresPerUnit()); };
    const glm::dvec3 one = points[0] - points[1];
    if (points.size() == 2) {
        const double flat = glm::length(glm::cross(one, frame.camera.placement.forward()));
        const bool isForeshortened = frame.camera.projection->traits().isParallel && flat < 0.9995 * glm::length(one);
        return length(glm::length(one)) + (isForeshortened ? " (" + length(flat) + " as seen)" : "");
    }
    const glm::dvec3 other = points[2] - points[1];
    return formatNumber(glm::degrees(std::atan2(glm::length(glm::cross(one, other)), glm::dot(one, other))), 4) + "°";
}

void OverlayPainter::drawTag(Painter& painter, glm::dvec2 centre, const std::string& text) {
    const double width = painter.textWidth(text, textHeight);
    const glm::dvec2 size(width + 10, 1.5 * textHeight);
    painter.fillBox(centre - size / 2.0, size, {20, 22, 26, 200}, 4);
    painter.drawText(text, centre + glm::dvec2(-width / 2, 0.35 * textHeight), {textHeight, whiteInk});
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

void OverlayPainter::drawPath(Painter& painter, const Measurement& points) const {
    for (const Stroke& stroke : {Stroke{{0, 0, 0, 130}, 3.5}, Stroke{measureInk, 1.6}})
        for (size_t index = 1; index < points.size(); ++index)
            drawLine(painter, stroke, points[index - 1], points[index]);
    for (const glm::dvec3& point : points)
        drawDot(painter, point, 3.5, measureInk, {{0, 0, 0, 160}});
}

void OverlayPainter::drawMeasurements(Painter& painter, std::span<const Measurement> measurements) const {
    for (const Measurement& points : measurements)
        drawPath(painter, points);
    for (const Measurement& points : measurements)
        for (const Pane& pane : m_frame.panes())
            if (const auto centre = place(points.size() == 2 ? (points[0] + points[1]) / 2.0 : points[1], pane))
                drawTag(painter, *centre - glm::dvec2(0, 16), measurementText(points, m_frame));
}

} // namespace oriel
