#pragma once

#include "core/export/export_options.h"
#include "core/scene/stage.h"
#include "core/view/view.h"

namespace oriel {

/// One eye's pixels. With a true scale it also sets the view's box, to span exactly those. Throws FieldError.
glm::ivec2 decideSize(View& view, const Stage& stage, const ExportOptions& options);

/// Width and height of the model, in its own units, as a parallel view sees it.
glm::dvec2 outlineExtent(const View& view, const Stage& stage);
/// Whether the view is orthographic.
bool isParallel(const View& view);
/// Says what unit a true scale assumes, when neither the model nor the user gave one.
std::optional<std::string> unitsWarning(const Stage& stage, const Staging& staging);

} // namespace oriel
