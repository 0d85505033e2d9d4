#pragma once

#include "core/params/field.h"

namespace oriel {

/// The surface from which relief is measured.
enum class ReliefBase { Plane, Cylinder, Sphere, Smoothed };
Texts namesOf(ReliefBase);

/// How a view shows shallow relief.
struct ReliefOptions {
    bool castsShadows = true;            ///< Of the raking light.
    std::optional<double> size = {};     ///< The width of the marks that are to stand out, in model units.
    std::optional<ReliefBase> base = {}; ///< Automatic is the simplest that fits.

    bool operator==(const ReliefOptions&) const = default;
};

/// The conventional drawing of a vessel.
struct VesselOptions {
    bool isDrawn = false;
    std::optional<double> sectionAt = {}; ///< Degrees about the axis, from the front towards the right.
    bool showsFigures = true;

    Fields fields();
    bool operator==(const VesselOptions&) const = default;
};

} // namespace oriel
