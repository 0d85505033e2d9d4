#include "core/drawing/annotation.h"

namespace oriel {

std::vector<NamedSection> namedSectionsOf(std::span<const NamedView> views, const Staging& staging, const Stage&) {
    std::vector<NamedSection> sections;
    for (const NamedView& view : views)
        if (view.view.isCut && view.view.projection->traits().isParallel)
            for (const Section& section : (view.keeps.contains(Keep::Cut) ? view.staging : staging).sections)
                sections.push_back({view.name, section});
    return sections;
}

Drawing annotationOf(const Frame& frame, const DrawingPlane& plane, const Marks& marks, const MarkStyle& style,
                     std::span<const NamedSection>) {
    const MeasureFormat format(style, *frame.stage);
    Drawing drawing;
    for (const Mark& mark : marks) {
        DrawnLine line{DrawingLayer::Dimensions, {}};
        for (const glm::dvec3& point : mark.worldPoints(*frame.stage))
            if (const auto position = plane.place(point))
                line.points.push_back(*position);
        if (!mark.isShown || line.points.size() < pointCountOf(mark.kind).least)
            continue;
        drawing.texts.push_back(
            {DrawingLayer::Text, format.valueOf(mark), (line.points.front() + line.points.back()) / 2.0});
        drawing.lines.push_back(std::move(line));
    }
    return drawing;
}

double annotationReach(const Frame& frame) {
    return frame.annotation.any() ? 30 : 0;
}

} // namespace oriel
