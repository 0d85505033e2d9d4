#pragma once

#include "core/scene/stage/stage.h"
#include "core/view/view.h"

#include <optional>

namespace oriel {

/// Frames `part`, which is some of `stage`. It keeps the view's direction if enough of the part is seen from there, and
/// else turns to the side from which most is. Nothing if other things cover it from all sides.
std::optional<View> framingFromOpenSide(const View& view, const Stage& stage, const Stage& part, double aspect);

} // namespace oriel
