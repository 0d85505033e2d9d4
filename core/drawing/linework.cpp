#include "core/drawing/linework.h"

#include "core/drawing/lines/cloud_slices.h"
#include "core/drawing/lines/cut_drawing.h"
#include "core/drawing/lines/junctions.h"
#include "core/drawing/lines/mesh_edges.h"
#include "core/drawing/lines/visibility.h"

namespace oriel {
namespace {

constexpr double cutHatchSpacing = 1; // Millimetres.

std::vector<PenStroke> edgeStrokesOf(const Sight& sight, std::span<const SurfaceKind> kinds, const FlatRegion& cuts,
                                     const Progress& progress) {
    std::vector<SightedEdge> edges;
    for (const Instance& instance : sight.frame.stage->instances()) {
        report(progress, 0);
        addEdgesOf(instance, sight, edges);
    }
    addClippedRims(sight, edges);
    addJunctions(sight, kinds, edges, stepOf(progress, 0, 2));
    return strokesOfEdges(edges, sight, kinds, RegionCover(cuts), stepOf(progress, 1, 2));
}

std::vector<PenStroke> strokesInPicture(std::span<const PenStroke> strokes, const Sight& sight) {
    std::vector<PenStroke> kept;
    for (const PenStroke& stroke : strokes) {
        const FlatLine line(stroke.from, stroke.to);
        if (const LineStretch part = line.within(sight.min - sight.grain, sight.max + sight.grain); part.length() > 0)
            kept.push_back({line.at(part.from), line.at(part.to), stroke.kind});
    }
    return kept;
}

/// A bump in a scan leaves a line that leads nowhere and is hardly longer than it is wide.
bool isSpeck(const PenPath& path, const LineStyle& style) {
    Box bounds;
    for (const glm::dvec2& point : path.points)
        bounds.add({point, 0});
    const double longest = path.looseEnds == 2 ? 10 : (path.looseEnds == 1 || path.isClosed ? 3 : 0);
    return path.kind >= StrokeKind::Visible && bounds.diagonal() < longest * style.tolerance;
}

FlatPath finishedPath(FlatPath points, bool isClosed, const Sight& sight) {
    points = simplifiedPath(std::move(points), isClosed, sight.grain, sight.frame.lineStyle.tolerance);
    for (glm::dvec2& point : points)
        point = sight.onPlane(point);
    return points;
}

DrawnLine drawnLineOf(const PenPath& path, const Sight& sight) {
    const LineStyle& style = sight.frame.lineStyle;
    DrawnLine line{DrawingLayer::Visible, finishedPath(path.points, path.isClosed, sight), path.isClosed,
                   style.visibleWeight()};
    line.isClosed = line.isClosed && line.points.size() > 2;
    if (path.kind == StrokeKind::Hidden) {
        line.layer = DrawingLayer::Hidden;
        line.pattern = LinePattern::Dashed;
    } else if (path.kind != StrokeKind::Visible) {
        line.layer = DrawingLayer::Cut;
    }
    if (path.kind == StrokeKind::Cut) {
        line.weight = style.cutWeight();
        line.colour = sight.frame.look.cutColour;
    }
    return line;
}

void addCutAreas(const DrawnCuts& cuts, const Sight& sight, Drawing& drawing) {
    const CutFill fill = sight.frame.lineStyle.cutFill;
    for (const FlatRegion& solid : cuts.solids) {
        DrawnArea area{DrawingLayer::Cut, {}, sight.frame.look.cutColour};
        if (fill == CutFill::Hatch)
            area.hatchSpacing = cutHatchSpacing;
        const FlatRegion shown = solid.within(sight.min, sight.max);
        for (const FlatPath& loop : shown.loops())
            if (FlatPath points = finishedPath(loop, true, sight); points.size() > 2)
                area.loops.push_back(std::move(points));
        if (fill != CutFill::None && !area.loops.empty())
            drawing.areas.push_back(std::move(area));
    }
}

} // namespace

Drawing lineworkOf(const Frame& frame, const DrawingPlane& plane, const Progress& progress) {
    const Sight sight(frame, plane);
    const std::vector<SurfaceKind> kinds = surfaceKindsOf(*frame.stage);
    const DrawnCuts cuts = drawnCutsOf(sight, kinds);
    std::vector<PenStroke> strokes = strokesOfSlices(sight);
    strokes.insert(strokes.end(), cuts.strokes.begin(), cuts.strokes.end());
    if (frame.shading != Shading::Profile)
        std::ranges::copy(edgeStrokesOf(sight, kinds, cuts.cover, progress), std::back_inserter(strokes));
    report(progress, 1);

    Drawing drawing;
    addCutAreas(cuts, sight, drawing);
    strokes = withoutOverlaps(strokesInPicture(strokes, sight), 3 * sight.grain);
    for (const PenPath& path : joinedStrokes(strokes, 5 * sight.grain, frame.lineStyle.tolerance))
        if (!isSpeck(path, frame.lineStyle))
            if (DrawnLine line = drawnLineOf(path, sight); line.points.size() > 1)
                drawing.lines.push_back(std::move(line));
    return drawing;
}

} // namespace oriel
