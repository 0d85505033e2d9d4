#pragma once

#include "core/trace/picture/sight.h"

namespace oriel::trace {

/// A glimpse's linear colour where no light is traced: in an unlit picture, or in a projection that only the tracer can
/// draw. `axes` are the picture's right, up and back at that pixel, so that a rollout is lit alike all round.
glm::vec3 plainShadeOf(const Frame& frame, const World& world, const Glimpse& glimpse, const glm::mat3& axes);

} // namespace oriel::trace
