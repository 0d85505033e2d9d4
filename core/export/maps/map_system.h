#pragma once

#include "core/export/job/map_options.h"
#include "core/export/maps/geo_module.h"
#include "core/scene/stage/stage.h"

namespace oriel {

/// The coordinate system of a stage's maps: the one that was asked for, or else the one that its files name, if that
/// still holds. Whatever could put a map in the wrong place is refused, or has a warning.
struct MapSystem {
    GridSystem system;
    double metresPerModelUnit = 1; ///< The system's, where the model states none.
    double perModelUnit = 1;       ///< The system's units; not 1 only where a file converts into them.
    Texts warnings = {};

    /// Throws FieldError.
    static MapSystem of(const Stage& stage, std::optional<EpsgCode> asked);
    /// From the world to eastings, northings and heights in the system's units.
    glm::dmat4 gridFromWorld(const Stage& stage) const;
};

} // namespace oriel
