#pragma once

#include "core/view/frame.h"

namespace oriel {

/// The plane on which a flat view is drawn. For a parallel view, a position is the world point's reach along the
/// camera's right and up, so a north-up plan has the model's own coordinates. A perspective is drawn on the plane
/// through its point of interest, from the camera's axis.
struct DrawingPlane {
    Camera camera;
    Eye eye;
    glm::dvec2 min{0}; ///< The picture's bottom-left corner.
    glm::dvec2 max{0};
    double unitsPerMillimetre = 1; ///< Model units in a millimetre of paper.

    /// The camera must be flat. `paperWidth` is that of the eye's picture, in millimetres.
    static DrawingPlane of(const Frame& frame, double paperWidth, EyePlace place = middleEye);

    glm::dvec2 at(glm::dvec2 uv) const { return glm::mix(min, max, uv / 2.0 + 0.5); }
    glm::dvec2 uvOf(glm::dvec2 position) const { return 2.0 * (position - min) / (max - min) - 1.0; }
    /// Nothing for a point behind the eye.
    std::optional<glm::dvec2> place(glm::dvec3 world) const;
};

} // namespace oriel
