#pragma once

#include "core/view/shot.h"

namespace oriel {

/// Moves the lens, the cut, the sun and the exposure of `shot` a share of the way to those of `next`. What has nothing
/// in between stays as it is. A cut that only one of them has slides in from beyond `bounds`.
void mixTowards(Shot& shot, const Shot& next, double share, const Box& bounds);

} // namespace oriel
