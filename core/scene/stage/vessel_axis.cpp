#include "core/scene/stage/vessel_axis.h"

#include "core/params/field.h"

#include <algorithm>
#include <cmath>

namespace oriel {

std::optional<VesselAxis> VesselAxis::parse(std::string_view text) {
    if (lowerCase(trimmed(text)) == "fit")
        return VesselAxis{.isToBeFitted = true};
    const size_t at = text.find('@');
    const Numbers n = parseNumbers(text.substr(0, at)).value_or(Numbers());
    const double model = at == std::string_view::npos ? 1 : parseNumber(text.substr(at + 1)).value_or(0);
    if (n.size() != 6 || !std::ranges::all_of(n, [](double number) { return Limits().allows(number); }) ||
        !(model >= 1 && model <= 1e6 && model == std::floor(model)))
        return std::nullopt;
    const glm::dvec3 direction(n[3], n[4], n[5]);
    const double length = glm::length(direction);
    if (!(length > 0))
        return std::nullopt;
    // A direction that is already of unit length reads back digit for digit.
    return VesselAxis{
        false, {n[0], n[1], n[2]}, direction / (std::abs(length - 1) < 1e-12 ? 1 : length), uint32_t(model) - 1};
}

std::string VesselAxis::text() const {
    if (isToBeFitted)
        return "fit";
    return formatNumbers(Numbers{point.x, point.y, point.z, direction.x, direction.y, direction.z}) +
           (model == 0 ? "" : "@" + std::to_string(model + 1));
}

} // namespace oriel
