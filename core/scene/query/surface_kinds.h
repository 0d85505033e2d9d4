#pragma once

#include "core/scene/stage/stage.h"

#include <vector>

namespace oriel {

/// What an instance is in a building model.
enum class BuildingRole {
    None, ///< The model has no classes.
    Wall,
    Structure, ///< Slabs, roofs, columns, stairs.
    Ground,
    Fitting ///< Doors, windows, furniture, services. Where they are cut, they are drawn light and never filled.
};

/// Faces of one kind are one surface where they are flush, with no line between them.
struct SurfaceKind {
    /// One for each kind, from 0 for that with the largest part. Where faces coincide, the higher rank shows.
    uint32_t rank = 0;
    BuildingRole role = BuildingRole::None;
};

/// For each of the stage's instances. Plain colours tell kinds apart, but textures do not, as a scan has many. In a
/// building, walls and slabs join their like, and every other element stands alone.
std::vector<SurfaceKind> surfaceKindsOf(const Stage& stage);

} // namespace oriel
