#include "core/import/formats/scans/text_rows.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace oriel::scans {
namespace {

bool isBlankLetter(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

/// Also of the no-break spaces that text from web pages brings.
std::string_view withoutPadding(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\xC2\xA0";
    while (!text.empty() && (isBlankLetter(text.front()) || text.starts_with(noBreakSpace)))
        text.remove_prefix(isBlankLetter(text.front()) ? 1 : 2);
    while (!text.empty() && (isBlankLetter(text.back()) || text.ends_with(noBreakSpace)))
        text.remove_suffix(isBlankLetter(text.back()) ? 1 : 2);
    return text;
}

std::optional<double> plainNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument || end != text.data() + text.size())
        return std::nullopt;
    return value;
}

} // namespace

bool isSpreadsheetError(std::string_view text) {
    return std::ranges::any_of(split("#N/A #DIV/0! #VALUE! #REF! #NUM! #NAME? #NULL!", ' '),
                               [&](std::string_view error) { return text.starts_with(error); });
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

std::string_view takeRow(std::string_view& text) {
    while (!text.empty()) {
        const std::string_view line = takeLine(text);
        const auto start = std::ranges::find_if(line, [](char letter) {
            return !isBlankLetter(letter) && letter != ',' && letter != ';' && letter != '|' && letter != '"';
        });
        if (const std::string_view content(start, line.end());
            !content.empty() && (content[0] != '#' || isSpreadsheetError(content)) && !content.starts_with("//"))
            return line;
    }
    return text;
}

std::vector<std::string_view> linePieces(std::string_view text) {
    constexpr size_t pieceLength = 1 << 20;
    std::vector<std::string_view> pieces;
    for (; !text.empty(); text.remove_prefix(pieces.back().size()))
        pieces.push_back(text.substr(0, std::min(text.find('\n', pieceLength), text.size() - 1) + 1));
    return pieces;
}

void splitRow(std::string_view line, char separator, Cells& cells) {
    const bool isSpaced = separator == ' ';
    const auto divides = [&](char letter) { return isSpaced ? isBlankLetter(letter) : letter == separator; };
    cells.clear();
    for (size_t at = 0; at < line.size(); ++at) {
        while (at < line.size() && isBlankLetter(line[at]) && (isSpaced || line[at] != separator))
            ++at;
        const size_t start = at;
        while (at < line.size() && line[at] == '"') // A doubled quote closes one run and opens the next.
            at = std::min(line.find('"', at + 1), line.size() - 1) + 1;
        while (at < line.size() && !divides(line[at]))
            ++at;
        const std::string_view cell = withoutPadding(line.substr(start, at - start));
        const bool isQuoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
        cells.push_back(isQuoted ? withoutPadding(cell.substr(1, cell.size() - 2)) : cell);
    }
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
}

char separatorOf(std::string_view line) {
    char best = ' ';
    size_t most = 0;
    Cells cells;
    for (const char separator : {';', '\t', '|', ',', ' '}) {
        splitRow(line, separator, cells);
        const size_t numbers = numbersAmong(cells);
        // Spaces are also found within names and dates, so they do not displace a separator that serves.
        const bool isServed = separator == ' ' && most >= 3 && best != '\t';
        if (numbers > most && !isServed && (cells.size() > 1 || separator == ' ')) {
            best = separator;
            most = numbers;
        }
    }
    return best;
}

std::optional<double> cellNumber(std::string_view cell, char decimalMark) {
    if (const auto value = plainNumber(cell))
        return value;
    std::string text = replaced(std::string(cell.substr(cell.starts_with('+') ? 1 : 0)), "\xE2\x88\x92", "-");
    std::ranges::replace(text, decimalMark, '.');
    return plainNumber(text);
}

size_t numbersAmong(const Cells& cells) {
    return size_t(std::ranges::count_if(cells, [](std::string_view cell) { return cellNumber(cell).has_value(); }));
}

std::optional<size_t> cellCount(std::string_view cell) {
    const auto value = plainNumber(cell);
    if (!value || !(*value >= 0 && *value < 1e15) || *value != std::floor(*value))
        return std::nullopt;
    return size_t(*value);
}

void failAt(std::string_view whole, std::string_view place, const std::string& cause) {
    const auto offset = size_t(place.data() - whole.data());
    const bool isLast = whole.find('\n', offset) == std::string_view::npos;
    throw Error("line " + std::to_string(1 + std::ranges::count(whole.substr(0, offset), '\n')) + ": " + cause +
                (isLast ? "; the file may be cut off" : ""));
}

} // namespace oriel::scans
