#include "core/view/mark_label.h"

#include "core/base/text.h"

namespace oriel {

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

} // namespace oriel
