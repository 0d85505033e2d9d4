#include "app/info_vessel.h"

#include "core/scene/finds/vessel_report.h"
#include "core/view/finds/opened_vessel.h"

#include <nlohmann/json.hpp>

namespace oriel {

Json describeVessel(const Stage& stage) {
    const auto vessel = blamingFlag(keyOf(&VesselOptions::isDrawn), vesselOf, stage);
    const auto [point, direction] = vessel->axis();
    const std::optional<VesselRim>& rim = vessel->rim;
    const std::optional<double>& capacity = vessel->capacity;
    return {{"axis", {{"point", {point.x, point.y, point.z}}, {"direction", {direction.x, direction.y, direction.z}}}},
            {"fitError", vessel->error},
            {"height", vessel->height},
            {"greatestDiameter", 2 * vessel->radius},
            {"rimDiameter", rim ? Json(rim->diameter) : Json()},
            {"rimShare", rim ? Json(rim->share) : Json()},
            {"capacity", capacity ? Json(*capacity) : Json()},
            {"capacityLitres", capacity ? Json(litresOf(*capacity, stage.metresPerUnit())) : Json()},
            {"capacityNote", vessel->capacityNote.empty() ? Json() : Json(vessel->capacityNote)},
            {"doubts", vessel->doubts}};
}

std::vector<std::pair<std::string, std::string>> vesselRows(const Stage& stage) {
    const auto vessel = blamingFlag(keyOf(&VesselOptions::isDrawn), vesselOf, stage);
    const auto written = [](glm::dvec3 numbers, double step) {
        numbers = glm::round(numbers / step) * step + 0.0;
        return formatNumber(numbers.x, 12) + ", " + formatNumber(numbers.y, 12) + ", " + formatNumber(numbers.z, 12);
    };
    auto rows = VesselReport(*vessel, stage.metresPerUnit()).rows;
    const double step = std::pow(10, std::floor(std::log10(vessel->radius)) - 3);
    rows.insert(rows.begin(), {"Axis", "from " + written(vessel->axis().point, step) + " towards " +
                                           written(vessel->axis().direction, 1e-5)});
    return rows;
}

} // namespace oriel
