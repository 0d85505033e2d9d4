#pragma once

#include "core/export/page/painter.h"
#include "core/view/frame.h"

namespace oriel {

/// Writes the moment that places the frame's sun, if any does, in the top-right corner of each pane. `corner` is that
/// of the packed picture, and `textHeight` that of its other lettering, both in pixels.
void drawTimeStamp(Painter& painter, const Frame& frame, glm::ivec2 corner, double textHeight);

} // namespace oriel
