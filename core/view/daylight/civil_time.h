#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace oriel {

/// A moment as a clock shows it, in the Gregorian calendar.
struct CivilTime {
    static constexpr std::string_view syntax =
        "a date from 1600 to 2400 with its time and its offset from UTC, such as 2026-06-21T15:00+02:00";
    static constexpr int secondsPerDay = 86'400;

    int year = 2026;
    int dayOfYear = 1; ///< From 1.
    int second = 0;    ///< Since midnight, by the clock.
    int offset = 0;    ///< Minutes by which the clock is ahead of UTC.

    static std::optional<CivilTime> parse(std::string_view text);
    std::string text() const;
    /// Such as "21 June 2026", "15:00" and "UTC+02:00".
    std::string dayText() const;
    std::string clockText() const;
    std::string zoneText() const;

    int daysInYear() const;
    /// Days of universal time since noon on 1 January 2000.
    double daysSinceJ2000() const;
    /// By the same clock, some seconds after this day's midnight; that may be on another day.
    CivilTime at(int seconds) const;
    bool operator==(const CivilTime&) const = default;
};

/// Seconds since midnight, from HH:MM or HH:MM:SS, up to 24:00.
std::optional<int> parseClock(std::string_view text);
/// The reverse; it leaves out seconds that are 0.
std::string formatClock(int seconds);

} // namespace oriel
