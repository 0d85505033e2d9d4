#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/drawing_plane.h"
#include "core/scene/marks/measuring.h"

namespace oriel {

/// What the frame's MapLayers ask for: contours, spot heights and a coordinate grid over a plan, or the datum line of a
/// section. Empty for any other view. It may take a second when it is not cached, and any thread may call it.
Drawing mapDrawingOf(const Frame& frame, const DrawingPlane& plane, const Marks& marks, const MarkStyle& style,
                     bool hasNote = true);

} // namespace oriel
