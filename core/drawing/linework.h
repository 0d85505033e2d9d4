#pragma once

#include "core/base/progress.h"
#include "core/drawing/drawing.h"
#include "core/drawing/drawing_plane.h"

namespace oriel {

/// What one eye of a flat camera sees, as vectors within the plane's picture: the cuts, and unless the frame shows
/// only a profile, the edges. It follows the frame's line style, whatever its shading. Throws Cancelled.
Drawing lineworkOf(const Frame& frame, const DrawingPlane& plane, const Progress& progress = {});

} // namespace oriel
