#pragma once

#include "core/base/error.h"
#include "core/scene/finds/vessel.h"
#include "core/view/finds/find_options.h"

namespace oriel {

/// Where the halves of a vessel's drawing lie. The drawing's space has x to the right of the centre line, y up the axis
/// from the lowest point, and z towards the viewer. The right half shows the model where it really is.
struct VesselLayout {
    /// Throws ModelMismatch if no axis is known and none fits.
    VesselLayout(const Stage& stage, const VesselOptions& options);

    std::shared_ptr<const Vessel> vessel;
    double sectionAzimuth = 0;
    glm::dmat4 worldFromDrawing{1};
    Box extent; ///< With room for the figures.
};

/// A vessel as its drawing shows it: on the left, cut open; on the right, whole. A sherd appears in both halves.
struct OpenedVessel {
    VesselLayout layout;
    Stage stage;
    /// Solid material lies where their winding number is not zero. Points are radius and height.
    std::vector<ProfileLine> sectionLoops;
    Meridian section;
};

/// `shown` has the surfaces of `measured`, and may colour them otherwise. Throws ModelMismatch.
std::shared_ptr<const OpenedVessel> openVessel(const Stage& measured, const std::shared_ptr<const Stage>& shown,
                                               const VesselOptions& options);

/// Gives what `measure` returns for the stage, or names the flag that asked for it in vain.
auto blamingFlag(const std::string& key, auto measure, const Stage& stage) {
    try {
        return measure(stage);
    } catch (const Error& error) {
        throw ModelMismatch(key, error.what());
    }
}

} // namespace oriel
