#pragma once

#include "core/camera/camera.h"
#include "core/scene/stage/stage.h"
#include "core/view/view.h"

/// Rollouts and vessel drawings stand where the vessel's axis puts them. All these throw FieldError.
namespace oriel {

bool isRollout(const View& view);
/// A standard view other than the front is an ordinary one, so that a sheet can show both.
bool isVesselDrawing(const View& view);

/// What `pinned` and `cameraFor` give for a rollout. `aspect` is that of the uncropped picture.
View pinnedRollout(View view, const Stage& stage, double aspect);
Camera rolloutCamera(const View& view, const Stage& stage, double aspect);
/// What `pinned` gives for a vessel drawing.
View pinnedVesselDrawing(View view, const Stage& stage, double aspect);

/// The cropped picture's edges in true lengths, for a parallel view or a rollout.
std::optional<Frustum> trueWindowOf(const Camera& camera);
/// All that a rollout or a vessel drawing shows, in the lengths that --box takes; nothing for any other view.
std::optional<Box> extentOfFind(const View& view, const Stage& stage);
/// A rollout or a vessel drawing that again shows all of its subject.
View withWholeFind(View view);
/// A rollout, or else an orthographic view, with these exact edges: left, top, right and bottom.
View withEdges(View view, glm::dvec4 box);

} // namespace oriel
