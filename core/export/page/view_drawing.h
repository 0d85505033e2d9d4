#pragma once

#include "core/base/progress.h"
#include "core/drawing/annotation.h"
#include "core/export/page/paper_drawing.h"
#include "core/export/pixels.h"

namespace oriel {

/// What is drawn over a view beside that which its frame asks for.
struct DrawingRequest {
    Marks marks = {};
    MarkStyle markStyle = {};
    std::vector<NamedSection> otherCuts = {};
    bool drawsMarks = false;    ///< As dimensions. Otherwise they only say where spot heights go.
    bool drawsLinework = false; ///< Otherwise the picture beneath has the lines.

    bool operator==(const DrawingRequest&) const = default;
    bool isGeoreferenced = false; ///< Its pixels are data, and get no note in a corner.
};

/// Whether `drawingOver` may give anything.
bool hasDrawing(const Frame& frame, const DrawingRequest& request);
/// All vectors of one eye of a flat view, on its plane. Throws Cancelled.
Drawing drawingOver(const Frame& frame, const DrawingPlane& plane, const DrawingRequest& request,
                    const Progress& progress = {});
/// Those of each pane, on paper, with the packed picture in `box`. Empty for a curved view.
Drawing drawingOnPaper(const Frame& frame, const PaperBox& box, const DrawingRequest& request,
                       const Progress& progress = {});
/// The same as a see-through picture of the frame's size.
Pixels drawingPixels(const Frame& frame, double pixelsPerMillimetre, const DrawingRequest& request,
                     const Progress& progress = {});

} // namespace oriel
