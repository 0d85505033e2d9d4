#pragma once

#include "core/scene/finds/axis_fit.h"
#include "core/scene/finds/meridians.h"

namespace oriel {

struct VesselRim {
    double height = 0;
    double diameter = 0; ///< Over the outside of the lip.
    double share = 0;    ///< Of the full circle that survives, from 0 to 1.
};

/// All that a stage shows, measured about an axis. Lengths are in model units; heights and azimuths are in the vessel's
/// frame, as for `cutMeridians`.
struct Vessel {
    /// Rigid. Its origin lies on the axis, level with the lowest point; y points to the mouth, and z to the front.
    glm::dmat4 worldFromVessel{1};
    double height = 0;
    double radius = 0; ///< Of the wall at its widest.
    double reach = 0;  ///< The same with any handles.
    /// The root mean square distance of the outside from its mean profile, without handles and breaks.
    double error = 0;
    /// The cone that fits the outside best: its radius at half the height, and the degrees by which it leans outward.
    double coneRadius = 0;
    double coneAngle = 0;
    /// Radii and heights, of the outermost surface at each level.
    ProfileLine hull = {};

    /// The azimuths between which anything survives; a whole circle runs from −180 to 180.
    glm::dvec2 arc{-180, 180};
    double bestSection = -90; ///< An azimuth.

    std::optional<VesselRim> rim = {};
    std::optional<double> capacity = {}; ///< Up to the rim, in cubed model units.
    std::string capacityNote = {};       ///< Why there is none, or why it is only an estimate.
    Texts doubts = {};                   ///< About the axis and the rim.

    bool isSherd() const { return arc.y - arc.x < 270; }
    AxisLine axis() const { return {worldFromVessel[3], worldFromVessel[1]}; }
    /// The vessel's frame, turned about the axis until this azimuth lies in front.
    glm::dmat4 facing(double azimuth) const;
};

/// About the stage's stored axis, or else a fitted one. Throws Error if nothing round is shown.
std::shared_ptr<const Vessel> vesselOf(const Stage& stage);
/// About the stage's stored axis, or else the up axis through its middle. Throws Error only for an axis to be fitted.
std::shared_ptr<const Vessel> vesselToUnroll(const Stage& stage);

/// The stage's staging, with the axis of `vesselOf` as numbers in the first model that is shown. Throws Error.
Staging withAxisStored(const Stage& stage);
/// The same, and with the vessel upright over the origin and the best of a sherd in front.
Staging standingOnAxis(const Stage& stage);

} // namespace oriel
