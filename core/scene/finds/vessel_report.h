#pragma once

#include "core/scene/finds/vessel.h"

namespace oriel {

/// A vessel's figures in words, with their units.
struct VesselReport {
    std::string rimDiameter; ///< Empty if there is no rim, as is the share.
    std::string rimShare;
    std::string capacity; ///< Empty if it cannot be known.
    std::string error;

    VesselReport(const Vessel& vessel, double metresPerUnit);

    /// Label and value, with the reason for what is unknown and every doubt.
    std::vector<std::pair<std::string, std::string>> rows;
};

double litresOf(double cubedUnits, double metresPerUnit);

} // namespace oriel
