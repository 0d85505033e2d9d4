#pragma once

#include "core/view/shot.h"

/// What the usual commands make of a view. `aspect` is that of one eye's picture. They throw FieldError.
namespace oriel {

/// Keeps the subject. A panorama starts uncut, as a cut room would lack its ceiling.
View withProjection(const View& view, const AnyProjection& projection, const Stage& stage, double aspect);
View withPreset(const View& view, const Preset& preset, const Stage& stage, double aspect);
/// The most particular one whose lens and stereo the view has; null if there is none.
const Preset* presetOf(const View& view, const Stage& stage);

/// A panorama turns where it stands; other cameras frame the model anew.
View seenFrom(View view, StandardView side);
/// Orthographic and mono, and from the front unless the view was aimed.
View readyForScale(View view, const Stage& stage, double aspect);
/// Straight down, and cut.
View asFloorPlan(const View& view);

} // namespace oriel
