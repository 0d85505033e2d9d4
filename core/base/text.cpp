#include "core/base/text.h"

#include "core/base/glib_pointers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace oriel {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& letter : result)
        if (letter >= 'A' && letter <= 'Z')
            letter = char(letter - 'A' + 'a');
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string joined(std::span<const std::string> pieces, std::string_view separator) {
    std::string result;
    for (const std::string& piece : pieces) {
        if (&piece != pieces.data())
            result += separator;
        result += piece;
    }
    return result;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string withoutControls(std::string_view text) {
    std::string result(text);
    std::replace_if(
        result.begin(), result.end(), [](unsigned char letter) { return letter < 0x20 || letter == 0x7f; }, ' ');
    return result;
}

std::string inQuotes(std::string_view text) {
    return "'" + withoutControls(text) + "'";
}

std::string csvText(const std::string& text) {
    const bool looksLikeFormula = trimmed(text).find_first_of("=+-@") == 0;
    return "\"" + std::string(looksLikeFormula ? "'" : "") + replaced(withoutControls(text), "\"", "\"\"") + "\"";
}

bool isUtf8(std::string_view text) {
    return g_utf8_validate_len(text.data(), text.size(), nullptr) != 0;
}

std::string percentEncoded(std::string_view text, const char* plain) {
    return GlibText(g_uri_escape_string(std::string(text).c_str(), plain, TRUE)).get();
}

std::string percentDecoded(std::string_view text) {
    const GlibText decoded(g_uri_unescape_string(std::string(text).c_str(), nullptr));
    return decoded ? decoded.get() : std::string(text);
}

std::string base64Of(std::string_view bytes) {
    return GlibText(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size())).get();
}

std::string md5Of(std::string_view bytes) {
    return GlibText(
               g_compute_checksum_for_data(G_CHECKSUM_MD5, reinterpret_cast<const guchar*>(bytes.data()), bytes.size()))
        .get();
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || std::isnan(number))
        return std::nullopt;
    return number;
}

std::optional<std::vector<double>> parseNumbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    for (const std::string_view piece : split(text, separator)) {
        const auto number = parseNumber(piece);
        if (!number)
            return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

std::string formatNumber(double number) {
    std::array<char, 64> buffer{};
    const bool plain = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e12);
    const auto style = plain ? std::chars_format::fixed : std::chars_format::scientific;
    // Adding zero turns -0 into 0.
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number + 0.0, style).ptr};
}

std::string formatNumber(double number, int digits) {
    std::array<char, 64> buffer{};
    const char* end = std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::general, digits).ptr;
    return formatNumber(parseNumber({buffer.data(), end}).value_or(number));
}

std::string formatNumbers(std::span<const double> numbers) {
    std::string result;
    for (const double number : numbers)
        result += (result.empty() ? "" : ",") + formatNumber(number);
    return result;
}

} // namespace oriel
