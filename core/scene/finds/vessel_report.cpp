#include "core/scene/finds/vessel_report.h"

#include <cmath>

namespace oriel {

double litresOf(double cubedUnits, double metresPerUnit) {
    return 1000 * cubedUnits * std::pow(metresPerUnit, 3);
}

VesselReport::VesselReport(const Vessel& vessel, double metresPerUnit) {
    // Below a hundred-thousandth of the radius, an error is only that of the file's digits.
    error = formatLength(std::max(vessel.error, 1e-5 * vessel.radius), metresPerUnit, 2);
    if (vessel.rim) {
        rimDiameter = formatLength(vessel.rim->diameter, metresPerUnit);
        rimShare = formatNumber(std::round(100 * vessel.rim->share)) + "%";
    }
    if (vessel.capacity) {
        const double litres = litresOf(*vessel.capacity, metresPerUnit);
        capacity = (vessel.capacityNote.empty() ? "" : "about ") +
                   (litres < 1 ? formatNumber(1000 * litres, 3) + " ml" : formatNumber(litres, 3) + " litres");
    }
    rows = {{"Rim", vessel.rim ? rimDiameter + " across; " + rimShare + " survives" : "not found"},
            {"Height", formatLength(vessel.height, metresPerUnit)},
            {"Widest", formatLength(2 * vessel.radius, metresPerUnit)},
            {"Capacity", (vessel.capacity ? capacity : "unknown") +
                             (vessel.capacityNote.empty() ? "" : ": " + vessel.capacityNote)},
            {"Fit error", error}};
    for (const std::string& doubt : vessel.doubts)
        rows.emplace_back("Doubt", doubt);
}

} // namespace oriel
