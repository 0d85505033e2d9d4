#include "core/view/daylight/civil_time.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>

namespace oriel {
namespace {

std::chrono::sys_days newYearOf(int year) {
    return std::chrono::year(year) / 1 / 1;
}

std::chrono::sys_days dayOf(const CivilTime& time) {
    return newYearOf(time.year) + std::chrono::days(time.dayOfYear - 1);
}

CivilTime onDay(std::chrono::sys_days day, int second, int offset) {
    const int year = int(std::chrono::year_month_day(day).year());
    return {year, int((day - newYearOf(year)).count()) + 1, second, offset};
}

std::string twoDigits(unsigned number) {
    return (number < 10 ? "0" : "") + std::to_string(number);
}

/// Negative unless the text is a few digits and nothing else.
int numberOfDigits(std::string_view text) {
    const bool isPlain =
        !text.empty() && text.size() <= 4 && text.find_first_not_of("0123456789") == std::string_view::npos;
    return isPlain ? std::stoi(std::string(text)) : -1;
}

/// Minutes, from Z, +02, +0200 or +02:00.
std::optional<int> parseUtcOffset(std::string_view text) {
    if (text == "z")
        return 0;
    const std::string digits = replaced(std::string(text.substr(1)), ":", "");
    if (text[0] == 'z' || (digits.size() != 2 && digits.size() != 4))
        return std::nullopt;
    const auto seconds = parseClock(digits.substr(0, 2) + ":" + (digits.size() == 4 ? digits.substr(2) : "00"));
    if (!seconds || *seconds > 14 * 3600)
        return std::nullopt;
    return *seconds / (text[0] == '-' ? -60 : 60);
}

} // namespace

std::optional<int> parseClock(std::string_view text) {
    const std::vector<std::string_view> parts = split(trimmed(text), ':');
    if (parts.size() != 2 && parts.size() != 3)
        return std::nullopt;
    int seconds = 0;
    for (size_t part = 0; part < 3; ++part) {
        const int number = part < parts.size() ? numberOfDigits(parts[part]) : 0;
        if (number < 0 || number >= 60)
            return std::nullopt;
        seconds = 60 * seconds + number;
    }
    return seconds <= CivilTime::secondsPerDay ? std::optional(seconds) : std::nullopt;
}

std::string formatClock(int seconds) {
    const auto count = unsigned(seconds);
    return twoDigits(count / 3600) + ":" + twoDigits(count / 60 % 60) +
           (count % 60 == 0 ? "" : ":" + twoDigits(count % 60));
}

std::optional<CivilTime> CivilTime::parse(std::string_view text) {
    const std::string lower = lowerCase(trimmed(text));
    const std::string_view whole = lower;
    const size_t clockStart = whole.find_first_of("t ");
    const size_t zoneStart = whole.find_first_of("z+-", clockStart);
    if (zoneStart == std::string_view::npos)
        return std::nullopt;
    const std::vector<std::string_view> date = split(whole.substr(0, clockStart), '-');
    const auto clock = parseClock(whole.substr(clockStart + 1, zoneStart - clockStart - 1));
    const auto zone = parseUtcOffset(whole.substr(zoneStart));
    if (date.size() != 3 || date[1].size() > 2 || date[2].size() > 2 || !clock || !zone)
        return std::nullopt;
    const int years = numberOfDigits(date[0]);
    const std::chrono::year_month_day day =
        std::chrono::year(years) / numberOfDigits(date[1]) / numberOfDigits(date[2]);
    if (years < 1600 || years > 2400 || !day.ok())
        return std::nullopt;
    return onDay(day, 0, *zone).at(*clock);
}

std::string CivilTime::text() const {
    const std::chrono::year_month_day day = dayOf(*this);
    return std::to_string(year) + "-" + twoDigits(unsigned(day.month())) + "-" + twoDigits(unsigned(day.day())) + "T" +
           formatClock(second) + (offset < 0 ? "-" : "+") + formatClock(60 * std::abs(offset));
}

std::string CivilTime::dayText() const {
    constexpr std::array months = {"January", "February", "March",     "April",   "May",      "June",
                                   "July",    "August",   "September", "October", "November", "December"};
    const std::chrono::year_month_day day = dayOf(*this);
    return std::to_string(unsigned(day.day())) + " " + months.at(unsigned(day.month()) - 1) + " " +
           std::to_string(year);
}

std::string CivilTime::clockText() const {
    return formatClock(second / 60 * 60);
}

std::string CivilTime::zoneText() const {
    return offset == 0 ? "UTC" : (offset < 0 ? "UTC−" : "UTC+") + formatClock(60 * std::abs(offset));
}

int CivilTime::daysInYear() const {
    return std::chrono::year(year).is_leap() ? 366 : 365;
}

double CivilTime::daysSinceJ2000() const {
    return double((dayOf(*this) - newYearOf(2000)).count()) + double(second - 60 * offset) / secondsPerDay - 0.5;
}

CivilTime CivilTime::at(int seconds) const {
    const auto days = std::chrono::floor<std::chrono::days>(std::chrono::seconds(seconds));
    return onDay(dayOf(*this) + days, seconds - int(days.count()) * secondsPerDay, offset);
}

} // namespace oriel
