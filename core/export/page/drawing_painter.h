#pragma once

#include "core/export/page/cairo_painter.h"
#include "core/export/page/paper_drawing.h"

namespace oriel {

/// What gets a white rim, so that it shows on a picture.
enum class DrawingHalo { None, Lettering, Everything };

struct DrawingPen {
    DrawingHalo halo = DrawingHalo::None;
    double finest = 0; ///< Millimetres; finer lines are widened, so that few pixels do not lose them.
};

/// For what is drawn over a frame's picture.
DrawingPen penOver(const Frame& frame, double pixelsPerMillimetre = infinity);

/// One layer of a drawing on paper. The painter's unit is a millimetre.
void paintLayer(CairoPainter& painter, const Drawing& drawing, DrawingLayer layer, const DrawingPen& pen = {});
/// All layers, in their order.
void paintDrawing(CairoPainter& painter, const Drawing& drawing, const DrawingPen& pen = {});

} // namespace oriel
