#pragma once

#include "core/view/plan/pinhole.h"

namespace oriel {

/// The patch that draws what the request's tile needs of `area`, with a warp true to a tenth of a texel.
/// Nothing when that part of the picture is empty.
std::optional<Patch> warpedPatch(const PanelRays& rays, const Pinhole& pinhole, const PixelRect& area);

} // namespace oriel
