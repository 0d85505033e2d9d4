#include "core/export/sheet/page_foot.h"

#include "core/export/page/cairo_painter.h"
#include "core/export/sheet/lettering.h"

#include <algorithm>

namespace oriel {
namespace {

// Millimetres.
constexpr double creditSize = 2;
constexpr double creditLeading = 2.8;
constexpr double barRow = 8;
constexpr double cellHeight = 10;
constexpr double cellPadding = 2;
constexpr double borderClearance = 4;

/// Counts on from the digits that the first number ends in, and keeps their leading zeros.
std::string sheetNumber(const PageFoot& foot) {
    const std::string& first = foot.options.number;
    std::string count = std::to_string(foot.page + 1) + " / " + std::to_string(foot.pageCount);
    if (first.empty())
        return count;
    const size_t digits = std::min<size_t>(first.size() - (first.find_last_not_of("0123456789") + 1), 9);
    if (digits == 0)
        return foot.pageCount > 1 ? first + " " + count : first;
    const size_t start = first.size() - digits;
    const std::string own = std::to_string(std::stoul(first.substr(start)) + foot.page);
    return first.substr(0, start) + std::string(digits - std::min(digits, own.size()), '0') + own;
}

/// These lay a foot out downward from the origin, and return its height.
class FootDrawer {
public:
    FootDrawer(const PageFoot& foot, double width) : m_foot(foot), m_width(width) {}

    Drawing drawing;

    double drawLine() {
        double start = 0;
        if (m_foot.barScale)
            start = addBar({0, 2.5}, std::min(55.0, m_width / 3)) + 6;
        Texts words = {m_foot.options.title};
        if (!m_foot.scaleNote.empty())
            words.push_back(m_foot.barScale ? "Scale " + m_foot.scaleNote : "Scales as noted");
        if (m_foot.pageCount > 1)
            words.push_back(sheetNumber(m_foot));
        std::erase(words, "");
        // From the right, so that only a long title is cut short.
        double end = m_width;
        for (size_t index = words.size(); index-- > 0;) {
            drawing.texts.push_back(
                fittedText({DrawingLayer::Text, words[index], {end, barRow - 0.7}, 3, 1}, end - start));
            end -= letteringWidth(drawing.texts.back().text, drawing.texts.back().height) + 5;
        }
        std::ranges::reverse(drawing.texts);
        return barRow + addCredit({0, barRow + 1}, m_width);
    }

    double drawTitleBlock() {
        const SheetOptions& options = m_foot.options;
        // The bar and the credit stand beside the block where there is room, and else above it.
        const double left = m_width >= 260 ? std::max(m_width - 190, 95.0) : 0;
        const double notesWidth = (left > 0 ? left : m_width) - 2 * borderClearance;
        if (m_foot.barScale)
            addBar({borderClearance, 2}, std::min(55.0, notesWidth - 10));
        const double notes = barRow + 1 + addCredit({borderClearance, barRow + 1}, notesWidth);
        const double top = left > 0 ? std::max(notes + 1 - 2 * cellHeight, 0.0) : notes + 1;

        addRow({left, top}, {{"Project", options.project}, {"Drawn by", options.author}, {"Date", options.date}});
        addRow({left, top + cellHeight}, {{"Drawing", options.title},
                                          {"Scale", m_foot.scaleNote.empty() ? "Not to scale" : m_foot.scaleNote},
                                          {"Sheet", sheetNumber(m_foot)}});
        const double bottom = top + 2 * cellHeight;
        drawing.lines.push_back(ruledLine({{left, bottom}, {left, top}, {m_width, top}}, 0.35));
        drawing.lines.push_back(ruledLine({{left, top + cellHeight}, {m_width, top + cellHeight}}, 0.18));
        return bottom;
    }

private:
    struct Cell {
        std::string label;
        std::string value;
    };

    /// Returns where it ends.
    double addBar(glm::dvec2 corner, double longest) {
        const Drawing bar = movedOnPaper(scaleBarDrawing(*m_foot.barScale, m_foot.metresPerUnit, longest), corner);
        drawing.add(bar);
        return boundsOnPaper(bar).max.x;
    }

    /// Returns its height.
    double addCredit(glm::dvec2 corner, double width) {
        const Texts lines = wrappedLines(m_foot.options.credit, creditSize, width);
        for (size_t line = 0; line < lines.size(); ++line)
            drawing.texts.push_back(
                fittedText({DrawingLayer::Text, lines[line], corner + glm::dvec2(0, double(line + 1) * creditLeading),
                            creditSize, 0},
                           width));
        return lines.empty() ? 0 : double(lines.size()) * creditLeading + 1.6;
    }

    /// Empty cells are left out, and the first takes the room that the others leave.
    void addRow(glm::dvec2 corner, const std::vector<Cell>& cells) {
        double end = m_width;
        for (size_t index = cells.size(); index-- > 0;) {
            if (index > 0 && cells[index].value.empty())
                continue;
            const double start = index == 0 ? corner.x : end - (m_width - corner.x) * 0.21;
            const double width = end - start - 2 * cellPadding;
            const glm::dvec2 inset(start + cellPadding, corner.y);
            drawing.texts.push_back({DrawingLayer::Text, cells[index].label, inset + glm::dvec2(0, 2.9), 1.8, 0, 0,
                                     Colour{glm::u8vec3(90)}});
            drawing.texts.push_back(fittedText(
                {DrawingLayer::Text, cells[index].value, inset + glm::dvec2(0, 7.9), index == 0 ? 4 : 3.2, 0}, width));
            if (index > 0)
                drawing.lines.push_back(ruledLine({{start, corner.y}, {start, corner.y + cellHeight}}, 0.18));
            end = start;
        }
    }

    const PageFoot& m_foot;
    double m_width;
};

} // namespace

PaperBox PageFoot::roomWithin(const PaperBox& printable) const {
    if (kind == Kind::None)
        return printable;
    FootDrawer drawer(*this, printable.size().x);
    if (kind == Kind::Line)
        return {printable.min, printable.max - glm::dvec2(0, drawer.drawLine() + 1)};
    return PaperBox{printable.min, printable.max - glm::dvec2(0, drawer.drawTitleBlock())}.grown(-borderClearance);
}

Drawing PageFoot::drawnWithin(const PaperBox& printable) const {
    if (kind == Kind::None)
        return {};
    FootDrawer drawer(*this, printable.size().x);
    const double height = kind == Kind::Line ? drawer.drawLine() : drawer.drawTitleBlock();
    Drawing drawing = movedOnPaper(drawer.drawing, {printable.min.x, printable.max.y - height});
    if (kind == Kind::TitleBlock)
        drawing.lines.push_back(ruledLine(printable.corners(), 0.5, true));
    return drawing;
}

} // namespace oriel
