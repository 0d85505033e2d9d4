#pragma once

#include "core/drawing/lines/flat_region.h"
#include "core/drawing/notes/note_sheet.h"

namespace oriel {

/// What annotation needs to know of a parallel view of a building, on a note sheet's paper.
struct BuildingSight {
    BuildingSight(const Frame& frame, const NoteSheet& sheet);

    const Frame& frame;
    bool isPlan = false;             ///< From above, or from below.
    bool isUpright = false;          ///< A section or an elevation.
    double metre = 1;                ///< On paper.
    std::optional<double> cutHeight; ///< Of a plan, in the world.
    /// On a plan, the walls that are cut; in a model without classes, all that is cut.
    FlatRegion walls;
    glm::dvec2 along{1, 0}; ///< The direction of most walls, within 45° of the paper's x.
    /// Of what is to be measured, along that direction and to its left. Empty where that is not known.
    Box extent;
    /// Likewise, but on a plan also around eaves and balconies, which dimensions stay clear of.
    Box outline;
    /// Along the paper's axes, around as much of that as is in the picture; or else the picture.
    Box surround;

    /// Whether an upright section removes a point of the world.
    bool isCutAwaySideways(glm::dvec3 point) const;
    glm::dvec2 turnedIn(glm::dvec2 point) const { return {glm::dot(point, along), flatCross(along, point)}; }
    glm::dvec2 turnedOut(glm::dvec2 point) const { return along * point.x + turnedLeft(along) * point.y; }
};

} // namespace oriel
