#pragma once

#include "core/drawing/lines/pen_strokes.h"
#include "core/drawing/lines/sight.h"

namespace oriel {

/// Lines through the points that sections slice from clouds, which stray from them by a pen's width at most. Gaps stay
/// open, and a point on its own is a dot.
std::vector<PenStroke> strokesOfSlices(const Sight& sight);

} // namespace oriel
