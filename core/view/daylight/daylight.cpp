#include "core/view/daylight/daylight.h"

#include "core/base/text.h"

#include <cmath>

namespace oriel {

std::optional<GeoPlace> GeoPlace::parse(std::string_view text) {
    const auto numbers = parseNumbers(text, ',');
    if (!numbers || numbers->size() != 2 || !(std::abs(numbers->front()) <= 90) || !(std::abs(numbers->back()) <= 180))
        return std::nullopt;
    return GeoPlace{numbers->front(), numbers->back()};
}

std::string GeoPlace::text() const {
    return formatNumber(latitude) + "," + formatNumber(longitude);
}

} // namespace oriel
