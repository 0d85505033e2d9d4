#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/drawing_plane.h"

namespace oriel {

/// A vessel's section, outline, rim line, centre line and figures. Empty unless the view asks for a vessel drawing.
Drawing vesselDrawingOf(const Frame& frame, const DrawingPlane& plane);

} // namespace oriel
