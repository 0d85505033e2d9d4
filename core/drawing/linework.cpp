#include "core/drawing/linework.h"

#include "core/scene/query/cuts.h"

namespace oriel {

Drawing lineworkOf(const Frame& frame, const DrawingPlane& plane, const Progress& progress) {
    Drawing drawing;
    for (const Section& section : frame.stage->sections()) {
        report(progress, 0);
        DrawnArea area{DrawingLayer::Cut, {}, frame.look.cutColour};
        for (const std::vector<glm::dvec3>& loop : cutThrough(*frame.stage, section).loops) {
            std::vector<glm::dvec2> points;
            for (const glm::dvec3& point : loop)
                if (const auto position = plane.place(point))
                    points.push_back(*position);
            drawing.lines.push_back({DrawingLayer::Cut, points, true, frame.lineStyle.cutWeight()});
            area.loops.push_back(std::move(points));
        }
        drawing.areas.push_back(std::move(area));
    }
    return drawing;
}

} // namespace oriel
