#pragma once

#include "core/drawing/lines/flat_geometry.h"

#include <span>

namespace oriel {

/// Where strokes coincide, the earlier kind is kept.
enum class StrokeKind { Cut, LightCut, Visible, Hidden };

/// Positions are in millimetres of paper.
struct PenStroke {
    glm::dvec2 from;
    glm::dvec2 to;
    StrokeKind kind;
};

struct PenPath {
    FlatPath points;
    StrokeKind kind;
    bool isClosed = false;
    int looseEnds = 0; ///< At which no other stroke of its kind ends.
};

/// Without the parts that run within `slack` of another.
std::vector<PenStroke> withoutOverlaps(std::vector<PenStroke> strokes, double slack);

/// Joins those of a kind whose ends lie within `slack`. Where several meet, the straightest way on is taken.
/// Ends that are then still loose are joined across up to `widestGap`.
std::vector<PenPath> joinedStrokes(std::span<const PenStroke> strokes, double slack, double widestGap);

/// Merges pieces that are in line to within `slack`, and straightens curves of short pieces by up to `tolerance`. Long
/// straight pieces keep their ends, so a building's corners stay exact.
FlatPath simplifiedPath(FlatPath points, bool isClosed, double slack, double tolerance);

} // namespace oriel
