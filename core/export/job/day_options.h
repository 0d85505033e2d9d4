#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace oriel {

/// A stretch of one day, in seconds since midnight by the clock.
struct ClockRange {
    static constexpr std::string_view syntax = "two times of day, the earlier first, such as 08:00-18:30";

    int first = 0;
    int last = 0;

    static std::optional<ClockRange> parse(std::string_view text);
    std::string text() const;
    bool operator==(const ClockRange&) const = default;
};

/// For pictures whose sun is placed by a date.
struct DayOptions {
    std::optional<ClockRange> hours = {};
    std::optional<bool> showsTime = {};

    bool operator==(const DayOptions&) const = default;
};

} // namespace oriel
