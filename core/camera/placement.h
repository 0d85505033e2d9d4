#pragma once

#include "core/base/up_axis.h"

#include <glm/glm.hpp>

namespace oriel {

/// Degrees. worldFromCamera = Ry(yaw) · Rx(pitch) · Rz(roll), so positive pitch looks up and positive yaw turns left.
struct Angles {
    double pitch = 0;
    double yaw = 0;
    double roll = 0;

    glm::dmat3 rotation() const;
};

/// Where a camera stands and looks, in world space. Camera space is right-handed: +x right, +y up, looking down −z.
struct Placement {
    glm::dvec3 location{0, 0, 1};
    glm::dvec3 pointOfInterest{0};
    glm::dvec3 up{0, 1, 0}; ///< Need not be square to the view.

    /// `distance` is that of the point of interest.
    static Placement fromAngles(glm::dvec3 location, Angles angles, UpAxis axis = UpAxis::Y, double distance = 1);
    static Placement fromAxes(glm::dvec3 location, const glm::dmat3& axes, double distance = 1);

    /// Throws FieldError when the placement defines no view.
    void validate() const;
    /// Looking straight up or down, the whole turn is given as yaw.
    Angles angles(UpAxis axis = UpAxis::Y) const;
    /// With pitch and roll taken out.
    Placement levelled(UpAxis axis) const;

    /// Columns: right, up and back, in world space.
    glm::dmat3 axes() const;
    glm::dvec3 forward() const { return glm::normalize(pointOfInterest - location); }
    double distance() const { return glm::distance(pointOfInterest, location); }
    glm::dmat4 worldFromCamera() const;
    /// The world-to-view matrix.
    glm::dmat4 cameraFromWorld() const;
    /// Subtracts the location first, so it is exact for survey coordinates too.
    glm::dvec3 toCamera(glm::dvec3 world) const { return (world - location) * axes(); }

    bool operator==(const Placement&) const = default;
};

} // namespace oriel
