#pragma once

#include "core/base/choice_set.h"
#include "core/params/field.h"

#include <glm/glm.hpp>

#include <optional>

namespace oriel {

enum class CutFill { Solid, Hatch, None };
Texts namesOf(CutFill);

/// How a view's edges and cuts are drawn as lines.
struct LineStyle {
    bool overlaysShading = false;
    double creaseAngle = 25; ///< Degrees between two faces' normals.
    CutFill cutFill = CutFill::Solid;
    bool showsHidden = false;
    glm::dvec2 weights{0.5, 0.18}; ///< Of cuts and of what is seen; millimetres of paper.
    double tolerance = 0.05;       ///< Millimetres of paper.

    double cutWeight() const { return weights.x; }
    double visibleWeight() const { return weights.y; }
    bool operator==(const LineStyle&) const = default;
};

/// What is written on the drawing of a building. Each shows only in the views that it suits.
enum class Annotation { Dimensions, Levels, RoomNames, DoorSwings, StairArrows, SectionMarks, NorthArrow };
Texts namesOf(Annotation);

using Annotations = ChoiceSet<Annotation>;

struct AnnotationChoice {
    bool isFull = false; ///< Unless some are chosen, all are drawn wherever the view is drawn in lines.
    std::optional<Annotations> chosen = {};

    Annotations decided(bool isDrawnInLines) const;
    bool operator==(const AnnotationChoice&) const = default;
};

} // namespace oriel
