#include "core/export/sheet/size_table.h"

#include "core/export/sheet/lettering.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

// Millimetres.
constexpr double tableRow = 5.5;
constexpr double tableText = 2.8;

/// To a tenth of a millimetre.
std::string tenths(double millimetres) {
    const long long count = std::llround(std::min(millimetres, 1e15) * 10);
    return std::to_string(count / 10) + "." + std::to_string(count % 10);
}

/// The number and the figures end at their columns' right edges, and the name takes the room between them.
void addTableRow(Drawing& drawing, const PaperBox& table, double baseline, const Texts& cells) {
    const double column = std::min(27.0, table.size().x / 6.5);
    const double numberEnd = table.min.x + column / 3;
    const double nameWidth = table.max.x - numberEnd - 3.7 * column - 4;
    const auto write = [&](size_t cell, double x, double anchor, double width) {
        drawing.texts.push_back(fittedText({DrawingLayer::Text, cells[cell], {x, baseline}, tableText, anchor}, width));
    };
    write(0, numberEnd, 1, column / 3);
    write(1, numberEnd + 4, 0, nameWidth);
    for (size_t cell = 2; cell < 5; ++cell)
        write(cell, table.max.x - (double(4 - cell) + 0.6) * column, 1, column - 2);
    write(5, table.max.x, 1, 0.6 * column - 2);
}

} // namespace

std::string sizesCsv(std::span<const FindSize> finds) {
    std::string text = "number,name,width_mm,height_mm,depth_mm,plate,unit\r\n";
    for (size_t index = 0; index < finds.size(); ++index) {
        const FindSize& find = finds[index];
        Texts cells = {std::to_string(index + 1), csvText(isUtf8(find.name) ? find.name : percentEncoded(find.name, " "))};
        for (int axis = 0; axis < 3; ++axis)
            cells.push_back(formatNumber(std::round(find.millimetres[axis] * 1000) / 1000));
        cells.insert(cells.end(), {std::to_string(find.plate), find.isUnitAssumed ? "assumed" : "known"});
        text += joined(cells, ",") + "\r\n";
    }
    return text;
}

std::vector<Drawing> sizeTablePages(std::span<const FindSize> finds, const PaperBox& room) {
    const double width = std::min(room.size().x, 190.0);
    const PaperBox table = PaperBox::at({room.centre().x - width / 2, room.min.y}, {width, room.size().y});
    const auto rowsOnPage = size_t(std::max(table.size().y / tableRow - 5, 1.0));
    std::vector<Drawing> pages;
    for (size_t first = 0; first < finds.size(); first += rowsOnPage) {
        Drawing& page = pages.emplace_back();
        double y = table.min.y + tableRow;
        const auto rule = [&](double weight) {
            page.lines.push_back(ruledLine({{table.min.x, y + 2}, {table.max.x, y + 2}}, weight));
            y += 0.8;
        };
        page.texts.push_back({DrawingLayer::Text, "Sizes of the finds", {table.min.x, y - 1}, 3.5, 0});
        rule(0.35);
        addTableRow(page, table, y += tableRow, {"No.", "Name", "Width (mm)", "Height (mm)", "Depth (mm)", "Plate"});
        rule(0.18);
        const std::span<const FindSize> rows = finds.subspan(first, std::min(rowsOnPage, finds.size() - first));
        for (size_t row = 0; row < rows.size(); ++row) {
            const FindSize& find = rows[row];
            addTableRow(page, table, y += tableRow,
                        {std::to_string(first + row + 1), (find.isUnitAssumed ? "* " : "") + find.name,
                         tenths(find.millimetres.x), tenths(find.millimetres.y), tenths(find.millimetres.z),
                         std::to_string(find.plate)});
        }
        rule(0.35);
        if (std::ranges::any_of(rows, &FindSize::isUnitAssumed))
            page.texts.push_back(fittedText({DrawingLayer::Text, "* The file states no unit, so its sizes rest on an assumed one.",
                                             {table.min.x, y + tableRow}, 2.2, 0},
                                            width));
    }
    return pages;
}

} // namespace oriel
