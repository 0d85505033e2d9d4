#pragma once

#include "core/export/job/export_options.h"
#include "core/scene/stage/stage.h"
#include "core/view/view.h"

namespace oriel {

/// One eye's pixels. With a true scale it also makes the view orthographic, with a box that spans exactly those, and
/// from the front unless it was aimed. Throws FieldError.
glm::ivec2 decideSize(View& view, const Stage& stage, const ExportOptions& options);

/// Of all its views together.
glm::ivec2 quiltSize(const View& view, const ExportOptions& options);

/// Paper over model, for a plate of one view.
double largestRatioOn(const Paper& paper, const View& view, const Stage& stage);
/// The scale asked for, or else the largest usual one. Throws FieldError if it is too large.
PlanScale scaleWithin(double largestRatio, std::optional<PlanScale> asked);

/// Orthographic, and from the front unless it was aimed.
View asPlate(View view);
/// What a plate must hold, in the camera's space: the box that the user gave, or else the model. Throws FieldError.
Box plateContent(const View& view, const Stage& stage);
/// Says what unit a true scale assumes, when neither the model nor the user gave one.
std::optional<std::string> unitsWarning(const Stage& stage);

} // namespace oriel
