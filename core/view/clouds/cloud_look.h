#pragma once

#include "core/view/frame.h"

/// The automatic values with which clouds are drawn.
namespace oriel {

/// Gives a value to each of Look::cloudFields, and to the size of points, which is `usualSize` unless they are few.
void decideCloudLook(Look& look, const Stage& stage, double usualSize);
/// Where nothing has been chosen, points keep their own colours and their size in pixels, and get no eye-dome
/// lighting. That is how release 0.1 drew them.
void preferPlainPoints(Look& look);

/// The thickness of the slice that is all that a frame shows of its clouds, if it is so.
std::optional<double> sliceIn(const Frame& frame);
/// Pixels to which points grow at most as they close, in an eye's picture of this size.
double widestPointIn(const Frame& frame, glm::ivec2 size);
/// What a length in a cloud's own space comes to in the world, at most.
double scaleOf(const Instance& cloud);

} // namespace oriel
