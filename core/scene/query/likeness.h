#pragma once

#include "core/scene/stage/selection.h"

#include <vector>

/// Finds the visible parts that are like some others.
namespace oriel {

/// Those with the same shape or class, or the same name but for a number or an id: `Chair.002`, `Basic Wall [3120]`.
Selection partsOfSameKind(const Stage& stage, const Selection& selection);
Selection partsWithMaterial(const Stage& stage, MaterialId material);
/// By the storeys that the file names; else by the floors that the geometry has.
Selection partsOfSameStorey(const Stage& stage, const Selection& selection);

/// The heights, along the up axis and rising, of the large level surfaces that lie a storey apart.
std::vector<double> floorLevels(const Stage& stage);

/// The node, or the nearest above it that has a name or a class.
NodeId namedNodeOf(const Scenes& scenes, NodeId id);
/// The class of the node or of the nearest above it that has a name; or else that name without its number or id.
std::string kindOf(const Scenes& scenes, NodeId id);

} // namespace oriel
