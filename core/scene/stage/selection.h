#pragma once

#include "core/scene/stage/stage.h"

#include <optional>
#include <set>

namespace oriel {

/// Nodes, each with all below it.
using Selection = std::set<NodeId>;

/// Whether the node is in the selection, or below one that is.
bool covers(const Selection& selection, const Scenes& scenes, NodeId id);

// These return the stage's staging, changed.

/// With nothing on show but what is selected and visible; nothing if there is none such.
std::optional<Staging> showingOnly(const Stage& stage, const Selection& selection);
Staging withHidden(const Stage& stage, const Selection& selection);
/// Also shows what lies above them, and what their file hides.
Staging withShown(const Stage& stage, const Selection& selection);
/// If just these are isolated already, it ends that.
Staging withIsolated(const Stage& stage, const Selection& selection);
Staging withFinish(const Stage& stage, const Selection& selection, Finish finish);
/// `change` is in world space: it moves, turns and scales evenly.
Staging withMoved(const Stage& stage, const Selection& selection, const glm::dmat4& change);

} // namespace oriel
