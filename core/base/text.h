#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Text conversions that never depend on the locale.
namespace oriel {

using Texts = std::vector<std::string>;

std::string_view trimmed(std::string_view text);
/// Changes ASCII letters only.
std::string lowerCase(std::string_view text);
/// The trimmed pieces between separators.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> pieces, std::string_view separator);
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// In single quotes, with control characters made harmless for a terminal.
std::string inQuotes(std::string_view text);
std::string withoutControls(std::string_view text);
/// A cell of a CSV file that a spreadsheet cannot take for a formula.
std::string csvText(const std::string& text);

bool isUtf8(std::string_view text);
/// As in a URI, but leaving UTF-8 and the `plain` characters as they are.
std::string percentEncoded(std::string_view text, const char* plain);
/// Text that is not validly encoded comes back as it is.
std::string percentDecoded(std::string_view text);

std::string base64Of(std::string_view bytes);
/// In hexadecimal.
std::string md5Of(std::string_view bytes);

/// The whole text as a number; "inf" counts, "nan" does not.
std::optional<double> parseNumber(std::string_view text);
std::optional<std::vector<double>> parseNumbers(std::string_view text, char separator = ',');
/// The shortest text that reads back as the same number.
std::string formatNumber(double number);
/// Rounded to significant digits, for people to read.
std::string formatNumber(double number, int digits);
std::string formatNumbers(std::span<const double> numbers);

} // namespace oriel
