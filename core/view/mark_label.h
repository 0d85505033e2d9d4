#pragma once

#include "core/scene/marks/measuring.h"
#include "core/view/frame.h"

namespace oriel {

/// Its note and its value. An orthographic view adds a distance's length without its depth, and a rollout its length as
/// unrolled.
std::string labelOf(const Mark& mark, const MarkStyle& style, const Frame& frame);

} // namespace oriel
