#pragma once

#include "core/camera/projection.h"

namespace oriel {

/// One eye of a stereo pair. The default is the single eye of a mono camera.
struct Eye {
    double offset = 0;             ///< Along camera x: minus or plus half the separation.
    double convergence = infinity; ///< The distance with no parallax.
    double lensShift = 0;          ///< Moves the projection's centre to the right, in u.
};

/// A complete camera in Quesa's model. Every u, v here is that of the cropped picture.
struct Camera {
    Placement placement;
    Range range;
    Crop viewport;
    AnyProjection projection;
    double aspect = 1; ///< Width over height of the uncropped picture.

    /// Throws FieldError.
    void validate() const;
    bool isFlat() const { return projection->frustum(aspect).has_value(); }

    /// In camera space. Flat projections get off-axis stereo, curved ones omni-directional stereo.
    Ray ray(glm::dvec2 uv, const Eye& eye = {}) const;
    /// The inverse of `ray`.
    std::optional<glm::dvec2> project(glm::dvec3 point, const Eye& eye = {}) const;
    Ray worldRay(glm::dvec2 uv, const Eye& eye = {}) const;
    std::optional<glm::dvec2> projectWorld(glm::dvec3 point, const Eye& eye = {}) const;
    /// What the range and depth pictures measure: along the view axis when flat, from the camera when curved.
    double depthOf(glm::dvec3 worldPoint) const;

    /// The world-to-view matrix, which holds a flat camera's eye offset.
    glm::dmat4 eyeFromWorld(const Eye& eye = {}) const;
    /// As seen from the eye. Curved projections have none.
    std::optional<Frustum> frustum(const Eye& eye = {}) const;
    /// The view-to-frustum matrix.
    std::optional<glm::dmat4> clipFromEye(const Eye& eye = {}) const;
    /// The crop with the eye's lens shift applied.
    Crop cropOf(const Eye& eye) const;
    /// Its name in the library's first release.
    Crop viewportOf(const Eye& eye) const { return cropOf(eye); }
};

} // namespace oriel
