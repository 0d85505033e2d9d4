#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Lines of text as rows of cells.
namespace oriel::scans {

using Cells = std::vector<std::string_view>;

/// Whether a text starts as #DIV/0! does, which is no remark.
bool isSpreadsheetError(std::string_view text);

/// Takes the first line from `text`, without its line end.
std::string_view takeLine(std::string_view& text);
/// Takes lines until one holds more than blanks, separators or a remark. Empty at the end of the text.
std::string_view takeRow(std::string_view& text);
/// Whole lines, in pieces that are worth a thread each.
std::vector<std::string_view> linePieces(std::string_view text);

/// Cells lose their blanks and quotes. A space as `separator` stands for any run of blanks.
void splitRow(std::string_view line, char separator, Cells& cells);
/// The separator that gives a line the most numbers.
char separatorOf(std::string_view line);
/// The whole cell as a number, with `decimalMark` or a point.
std::optional<double> cellNumber(std::string_view cell, char decimalMark = ',');
size_t numbersAmong(const Cells& cells);
/// The whole cell as a number of things.
std::optional<size_t> cellCount(std::string_view cell);

/// Throws Error with the number of the line in which `place`, a part of `whole`, lies.
[[noreturn]] void failAt(std::string_view whole, std::string_view place, const std::string& cause);

} // namespace oriel::scans
