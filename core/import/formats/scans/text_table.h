#pragma once

#include "core/import/formats/scans/cloud.h"
#include "core/import/formats/scans/text_columns.h"

#include <atomic>

namespace oriel::scans {

/// Rows of points in a text file. All members throw Error.
class TextTable {
public:
    enum class Kind {
        Plain,
        Pts, ///< A row of one cell counts the points that follow.
        Ptx  ///< A point at 0, 0, 0 is an empty cell of the scanner's grid.
    };

    /// `body` is a part of `whole`, and starts with a point. Any of the lines in `preamble` may name the columns.
    TextTable(Kind kind, std::string_view whole, std::string_view preamble, std::string_view body);

    /// Gives the node the points, and returns how many there were.
    size_t addTo(SceneBuilder& builder, uint32_t node) const;
    /// The sum of the counts among the rows, once they are read.
    size_t counted() const { return m_counted; }

private:
    void findDecimalMark(const RowSample& sample);
    void findColumns(std::string_view preamble, const RowSample& sample);
    Batch points(std::string_view rows) const;
    /// A first point with a flaw looks like a title, and must not vanish unsaid.
    void checkTitles(std::string_view preamble, size_t cellsInRow);
    void checkShortRow(std::string_view row, const Cells& cells) const;
    double numberIn(const Cells& cells, size_t column) const;
    glm::dvec3 tripleIn(const Cells& cells, const Columns::Triple& columns) const;

    Kind m_kind;
    std::string_view m_whole;
    std::string_view m_body;
    std::string_view m_header;
    char m_separator = ' ';
    char m_decimalMark = '.';
    size_t m_neededCells = 0; ///< For position, colour and normal.
    size_t m_rowLength = 1;   ///< Bytes, on average.
    glm::dvec3 m_firstPosition{0};
    Columns m_columns;
    mutable std::atomic<size_t> m_counted = 0;
};

} // namespace oriel::scans
