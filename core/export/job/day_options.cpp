#include "core/export/job/day_options.h"

#include "core/base/text.h"
#include "core/view/daylight/civil_time.h"

namespace oriel {

std::optional<ClockRange> ClockRange::parse(std::string_view text) {
    const std::vector<std::string_view> ends = split(text, '-');
    if (ends.size() != 2)
        return std::nullopt;
    const auto from = parseClock(ends[0]);
    const auto to = parseClock(ends[1]);
    return from && to && *from < *to ? std::optional(ClockRange{*from, *to}) : std::nullopt;
}

std::string ClockRange::text() const {
    return formatClock(first) + "-" + formatClock(last);
}

} // namespace oriel
