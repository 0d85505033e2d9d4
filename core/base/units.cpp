#include "core/base/units.h"

#include <array>
#include <cmath>

namespace oriel {
namespace {
constexpr std::array<double, 7> unitSizes = {1e-6, 1e-3, 1e-2, 1, 1e3, 0.0254, 0.3048};
} // namespace

Texts namesOf(Unit) {
    return {"um", "mm", "cm", "m", "km", "in", "ft"};
}

double metresPer(Unit unit) {
    return unitSizes.at(size_t(unit));
}

std::optional<Unit> unitOfSize(double metres) {
    for (size_t index = 0; index < unitSizes.size(); ++index)
        if (std::abs(metres / unitSizes[index] - 1) < 1e-5)
            return Unit(index);
    return std::nullopt;
}

std::string formatLength(double modelUnits, double metresPerUnit, int digits) {
    if (const auto own = unitOfSize(metresPerUnit); own == Unit::Inch || own == Unit::Foot)
        return formatNumber(modelUnits, digits) + " " + nameOf(*own);
    const double metres = modelUnits * metresPerUnit;
    Unit handiest = metres == 0 ? Unit::Metre : Unit::Millimetre;
    for (const Unit unit : {Unit::Centimetre, Unit::Metre, Unit::Kilometre})
        if (std::abs(metres) >= metresPer(unit) * (1 - 1e-9))
            handiest = unit;
    return formatNumber(metres / metresPer(handiest), digits) + " " + nameOf(handiest);
}

double roundStep(double limit) {
    const double power = std::pow(10.0, std::floor(std::log10(limit) + 1e-12));
    for (const double step : {5.0, 2.0})
        if (step * power <= limit)
            return step * power;
    return power;
}

} // namespace oriel
