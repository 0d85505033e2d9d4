#pragma once

#include "core/scene/query/cuts.h"
#include "core/scene/query/surface_kinds.h"

#include <span>

namespace oriel {

/// A part of a cut, as a line drawing shows it.
struct CutFace {
    uint32_t rank = 0; ///< Of its kind of surface.
    std::vector<std::vector<glm::dvec3>> loops;
    /// Pairs of points: the traces of surfaces that enclose nothing.
    std::vector<glm::dvec3> openLines;
};

struct CutFaces {
    CutFace solid;                 ///< All but the fittings.
    std::vector<CutFace> kinds;    ///< The same by kind, if that was asked for and there are several. Rank rising.
    std::vector<CutFace> fittings; ///< Rank rising.
};

/// `kinds` are those of the stage's instances.
CutFaces cutFacesOf(const Stage& stage, const Section& section, std::span<const SurfaceKind> kinds, bool partsKinds);

} // namespace oriel
