#pragma once

#include "core/camera/camera.h"
#include "core/scene/stage/stage.h"
#include "core/view/packing.h"
#include "core/view/view.h"

/// Decides what a view leaves open. `aspect` is width over height of one eye's cropped picture.
namespace oriel {

/// The view with an explicit placement and lens, so that it no longer follows the scene. Throws FieldError.
View pinned(View view, const Stage& stage, double aspect);
/// The placement of a pinned view.
Placement placementOf(const View& view);
/// With the default range. Throws FieldError.
Camera cameraFor(const View& view, const Stage& stage, double aspect);
/// Throws FieldError if the view gives no camera.
void validate(const View& view, const Stage& stage);

/// The largest packed picture of the view's own shape that fits in `space`; all of it if the view has no shape.
PixelRect packedArea(const View& view, const PixelRect& space);

/// Keeps the direction, and shows all of `subject`, a set of world points. A surrounding view goes to its standpoint.
View framing(View view, const Stage& stage, double aspect, std::span<const glm::dvec3> subject);
/// Changes the projection and keeps the subject: as large as it was, or seen from a standpoint for a panorama.
View reprojected(const View& view, const AnyProjection& projection, const Stage& stage, double aspect);

} // namespace oriel
