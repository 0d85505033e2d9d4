#pragma once

#include "core/scene/stage/stage.h"
#include "core/view/view.h"

namespace oriel {

/// A model's camera states what the picture's height spans, and Oriel's lenses what its shorter side does. Unless the
/// user has changed the lens, this fits it to a picture of that aspect.
void keepStoredHeight(View& view, const Stage& stage, double aspect);

} // namespace oriel
