#include "core/export/page/view_drawing.h"

#include "core/drawing/linework.h"
#include "core/drawing/map_drawing.h"
#include "core/drawing/vessel_drawing.h"
#include "core/export/page/drawing_painter.h"

namespace oriel {
namespace {

/// The rasteriser draws all other lines itself.
bool needsHiddenLines(const Frame& frame) {
    return frame.showsOutlines() && frame.lineStyle.showsHidden;
}

} // namespace

bool hasDrawing(const Frame& frame, const DrawingRequest& request) {
    return frame.camera.isFlat() &&
           (request.drawsLinework || (request.drawsMarks && !request.marks.empty()) || !frame.annotations.empty() ||
            frame.map.drawsAnything() || frame.vessel || needsHiddenLines(frame));
}

Drawing drawingOver(const Frame& frame, const DrawingPlane& plane, const DrawingRequest& request,
                    const Progress& progress) {
    Drawing drawing = request.drawsLinework || needsHiddenLines(frame) ? lineworkOf(frame, plane, progress) : Drawing();
    if (!request.drawsLinework) {
        drawing.areas.clear();
        std::erase_if(drawing.lines, [](const DrawnLine& line) { return line.layer != DrawingLayer::Hidden; });
    }
    drawing.add(mapDrawingOf(frame, plane, request.marks, request.markStyle, !request.isGeoreferenced));
    drawing.add(vesselDrawingOf(frame, plane));
    report(progress, 1);
    drawing.add(
        annotationOf(frame, plane, request.drawsMarks ? request.marks : Marks(), request.markStyle, request.otherCuts));
    return drawing;
}

Drawing drawingOnPaper(const Frame& frame, const PaperBox& box, const DrawingRequest& request,
                       const Progress& progress) {
    Drawing all;
    const glm::dvec2 pixel = box.size() / glm::dvec2(frame.size());
    const std::vector<Pane> panes = hasDrawing(frame, request) ? frame.panes() : std::vector<Pane>();
    for (size_t index = 0; index < panes.size(); ++index) {
        const Pane& pane = panes[index];
        const PaperBox area =
            PaperBox::at(box.min + glm::dvec2(pane.area.origin) * pixel, glm::dvec2(pane.area.size) * pixel);
        const DrawingPlane plane =
            DrawingPlane::of(frame, area.size().x, pane.eyes.size() == 1 ? pane.eyes[0] : middleEye);
        all.add(onPaper(drawingOver(frame, plane, request, stepOf(progress, index, panes.size())), plane, area));
    }
    return all;
}

Pixels drawingPixels(const Frame& frame, double pixelsPerMillimetre, const DrawingRequest& request,
                     const Progress& progress) {
    const PaperBox box{glm::dvec2(0), glm::dvec2(frame.size()) / pixelsPerMillimetre};
    const CairoSurface surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, frame.size().x, frame.size().y));
    CairoPainter painter(surface.get(), pixelsPerMillimetre);
    paintDrawing(painter, drawingOnPaper(frame, box, request, progress), penOver(frame, pixelsPerMillimetre));
    painter.check();
    return pixelsOfImage(surface.get());
}

} // namespace oriel
