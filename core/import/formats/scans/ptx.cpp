#include "core/import/formats/readers.h"
#include "core/import/formats/scans/text_table.h"
#include "core/import/limits.h"

namespace oriel::scans {
namespace {

/// Each scan is a header of ten lines, and then a line for every cell of the scanner's grid.
class PtxReader {
public:
    explicit PtxReader(std::string_view text) : m_whole(text), m_rest(text) {}

    void read(SceneBuilder& builder) {
        for (size_t number = 1; hasMore(); ++number) {
            const size_t columns = count("columns");
            const size_t rows = count("rows");
            limits::check(columns * rows, limits::primitives, "cells in one scan");
            for (int line = 0; line < 4; ++line) // The scanner's place and axes, which the matrix repeats.
                numbers(3);
            glm::dmat4 pose(1);
            for (int column = 0; column < 4; ++column)
                pose[column] = glm::dvec4(numbers(4), column == 3 ? 1 : 0);
            const uint32_t node = builder.addNode("Scan " + std::to_string(number), 0, pose);
            if (const std::string_view body = takeCells(columns * rows); !body.empty())
                TextTable(TextTable::Kind::Ptx, m_whole, {}, body).addTo(builder, node);
        }
    }

private:
    bool hasMore() const {
        std::string_view rest = m_rest;
        return !takeRow(rest).empty();
    }

    std::string_view headerRow() {
        const std::string_view row = takeRow(m_rest);
        if (row.empty())
            throw Error("the file is cut off in the header of a scan");
        splitRow(row, separatorOf(row), m_cells);
        return row;
    }

    size_t count(const std::string& what) {
        const std::string_view row = headerRow();
        const auto value = m_cells.size() == 1 ? cellCount(m_cells[0]) : std::nullopt;
        if (!value)
            failAt(m_whole, row,
                   "expected a scan's number of " + what + ", not " + inQuotes(trimmed(row).substr(0, 40)));
        limits::check(*value, limits::primitives, what + " in one scan");
        return *value;
    }

    /// The first three of a line.
    glm::dvec3 numbers(size_t expected) {
        const std::string_view row = headerRow();
        glm::dvec3 values(0);
        for (int axis = 0; axis < 3; ++axis) {
            const auto value = m_cells.size() == expected ? cellNumber(m_cells[size_t(axis)]) : std::nullopt;
            if (!value)
                failAt(m_whole, row, "expected " + std::to_string(expected) + " numbers of a scan's header");
            values[axis] = *value;
        }
        return values;
    }

    std::string_view takeCells(size_t count) {
        const std::string_view start = m_rest;
        for (size_t cell = 0; cell < count; ++cell)
            if (takeRow(m_rest).empty())
                throw Error("the file is cut off after " + std::to_string(cell) + " of a scan's " +
                            std::to_string(count) + " cells");
        return start.substr(0, start.size() - m_rest.size());
    }

    std::string_view m_whole;
    std::string_view m_rest;
    Cells m_cells;
};

} // namespace
} // namespace oriel::scans

void oriel::readPtx(Bytes bytes, SceneBuilder& builder) {
    bytes = plainText(std::move(bytes));
    scans::PtxReader(bytes.view).read(builder);
}
