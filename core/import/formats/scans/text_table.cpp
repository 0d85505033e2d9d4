#include "core/import/formats/scans/text_table.h"

#include <algorithm>
#include <limits>

namespace oriel::scans {
namespace {

constexpr double missingNumber = std::numeric_limits<double>::quiet_NaN();

/// The first rows of a text, and then some from all over it.
std::vector<std::string_view> sampledRows(std::string_view body) {
    constexpr size_t probes = 200;
    const size_t stride = body.size() / probes;
    std::vector<std::string_view> rows;
    for (std::string_view row = takeRow(body); !row.empty(); row = takeRow(body)) {
        rows.push_back(row);
        if (rows.size() > probes) {
            body.remove_prefix(std::min(stride, body.size()));
            takeLine(body);
        }
    }
    return rows;
}

/// As in 1,234, but not in 0,234, 1234,567 or 1,23.
bool couldMarkThousands(std::string_view cell) {
    cell.remove_prefix(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0);
    const size_t comma = cell.find(',');
    return cell.size() - comma == 4 && comma >= 1 && comma <= 3 && cell[0] != '0';
}

/// How spreadsheets, R and Microsoft's C library say that there is no number.
bool meansNoNumber(std::string_view cell) {
    const std::string text = lowerCase(cell);
    return std::ranges::count(split("na n/a null none - ? -nan(ind)", ' '), text) > 0 ||
           text.find("1.#") != std::string::npos || isSpreadsheetError(cell);
}

} // namespace

TextTable::TextTable(Kind kind, std::string_view whole, std::string_view preamble, std::string_view body)
    : m_kind(kind), m_whole(whole), m_body(body) {
    const std::vector<std::string_view> rows = sampledRows(body);
    m_separator = separatorOf(rows.at(0));
    RowSample sample;
    size_t bytes = 0;
    for (const std::string_view row : rows) {
        Cells cells;
        splitRow(row, m_separator, cells);
        bytes += row.size() + 1;
        if (cells.size() >= 3 || sample.empty())
            sample.push_back(std::move(cells));
    }
    m_rowLength = bytes / rows.size();
    findDecimalMark(sample);
    findColumns(preamble, sample);
    checkTitles(preamble, sample[0].size());
    m_firstPosition = tripleIn(sample[0], m_columns.position);
}

void TextTable::findDecimalMark(const RowSample& sample) {
    std::string_view doubtful;
    for (const Cells& row : sample)
        for (const std::string_view cell : row) {
            if (cell.find(',') == std::string_view::npos || !cellNumber(cell))
                continue;
            if (!couldMarkThousands(cell))
                m_decimalMark = ',';
            else if (doubtful.empty())
                doubtful = cell;
        }
    if (m_decimalMark != ',' && !doubtful.empty())
        failAt(m_whole, doubtful,
               "the comma in " + inQuotes(doubtful) + " could mark decimals or thousands; use a decimal point");
}

void TextTable::findColumns(std::string_view preamble, const RowSample& sample) {
    std::optional<Columns> columns;
    bool hasOtherNames = false;
    for (Cells names; !preamble.empty();) {
        const std::string_view line = takeLine(preamble);
        const std::string_view text = line.substr(std::min(line.size(), line.find_first_not_of("#/% ")));
        for (const char separator : {m_separator, ',', ' '}) { // A remark need not be divided as the rows are.
            splitRow(text, separator, names);
            if (separator == ' ' && !names.empty() && names[0].ends_with(':'))
                names.erase(names.begin());
            const bool fits =
                separator == m_separator && separator != ' ' ? names.size() >= 3 : names.size() == sample[0].size();
            hasOtherNames = hasOtherNames || (fits && separator == m_separator && text.size() == line.size());
            if (auto named = fits ? namedColumns(names, sample) : std::nullopt) {
                columns = std::move(named);
                m_header = trimmed(line);
                break;
            }
        }
    }
    if (!columns) {
        columns = guessedColumns(sample, m_kind != Kind::Plain);
        if (!columns)
            failAt(m_whole, m_body, "it has no three columns of numbers side by side, and none named x, y and z");
        if (hasOtherNames && columns->doubt.empty())
            columns->doubt = "none of its columns are named x, y and z, so columns " +
                             std::to_string(columns->position[0] + 1) + " to " +
                             std::to_string(columns->position[2] + 1) + " were taken for them";
    }
    m_columns = std::move(*columns);
    for (const auto& triple : {std::optional(m_columns.position), m_columns.colour, m_columns.normal})
        if (triple)
            m_neededCells = std::max(m_neededCells, std::ranges::max(*triple) + 1);
}

void TextTable::checkTitles(std::string_view preamble, size_t cellsInRow) {
    Cells cells;
    for (std::string_view row = takeRow(preamble); !row.empty(); row = takeRow(preamble)) {
        splitRow(row, m_separator, cells);
        if (cells.size() == cellsInRow && numbersAmong(cells) >= 2 && trimmed(row) != m_header)
            m_columns.doubt = "the line " + inQuotes(trimmed(row).substr(0, 60)) +
                              " was taken for a title, as it has no three numbers in a row";
    }
}

void TextTable::checkShortRow(std::string_view row, const Cells& cells) const {
    // Empty cells count, and so do scans without colour among others; but not in a last row that breaks off.
    const size_t present = m_separator == ' ' ? cells.size() : size_t(std::ranges::count(row, m_separator)) + 1;
    const bool endsFile = row.data() + row.size() == m_whole.data() + m_whole.size();
    const size_t needed = endsFile ? m_neededCells : std::ranges::max(m_columns.position) + 1;
    if (present < needed)
        failAt(m_whole, row,
               "expected " + std::to_string(needed) + " values, not " + inQuotes(trimmed(row).substr(0, 60)));
}

double TextTable::numberIn(const Cells& cells, size_t column) const {
    if (column >= cells.size() || cells[column].empty())
        return missingNumber;
    const auto value = cellNumber(cells[column], m_decimalMark);
    if (!value && !meansNoNumber(cells[column]))
        failAt(m_whole, cells[column], "expected a number, not " + inQuotes(cells[column].substr(0, 40)));
    return value.value_or(missingNumber);
}

glm::dvec3 TextTable::tripleIn(const Cells& cells, const Columns::Triple& columns) const {
    return {numberIn(cells, columns[0]), numberIn(cells, columns[1]), numberIn(cells, columns[2])};
}

Batch TextTable::points(std::string_view rows) const {
    Batch batch;
    batch.scalars.resize(m_columns.scalars.size());
    Cells cells;
    for (std::string_view row = takeRow(rows); !row.empty(); row = takeRow(rows)) {
        splitRow(row, m_separator, cells);
        if (const auto count = m_kind == Kind::Pts && cells.size() == 1 ? cellCount(cells[0]) : std::nullopt) {
            m_counted += *count;
            continue;
        }
        if (!m_header.empty() && trimmed(row) == m_header) // As where files were joined.
            continue;
        const glm::dvec3 position = tripleIn(cells, m_columns.position);
        if (m_kind == Kind::Ptx && position == glm::dvec3(0))
            continue;
        if (cells.size() < m_neededCells)
            checkShortRow(row, cells);
        batch.positions.push_back(position);
        if (m_columns.normal)
            batch.normals.emplace_back(tripleIn(cells, *m_columns.normal));
        if (m_columns.colour) {
            const glm::dvec3 colour = tripleIn(cells, *m_columns.colour) * m_columns.colourScale + 0.5;
            batch.colours.emplace_back(glm::min(glm::dvec3(65535), glm::max(glm::dvec3(0), colour)));
        }
        for (size_t field = 0; field < batch.scalars.size(); ++field) {
            const size_t column = m_columns.scalars[field];
            const auto value = column < cells.size() ? cellNumber(cells[column], m_decimalMark) : std::nullopt;
            batch.scalars[field].push_back(float(value.value_or(missingNumber)));
        }
    }
    return batch;
}

size_t TextTable::addTo(SceneBuilder& builder, uint32_t node) const {
    if (!m_columns.doubt.empty())
        builder.warn(m_columns.doubt);
    const EvenUnits units(m_columns.system, m_firstPosition, builder);
    const std::vector<std::string_view> pieces = linePieces(m_body);
    Cloud cloud(m_columns.scalarNames, m_body.size() / m_rowLength * 21 / 20);
    const auto readPiece = [&](size_t piece) {
        Batch batch = points(pieces[piece]);
        units.apply(batch.positions);
        return batch;
    };
    cloud.read(pieces.size(), readPiece, [&](double share) {
        cloud.offerGlimpse(builder);
        builder.progress((double(m_body.data() - m_whole.data()) + share * double(m_body.size())) /
                         double(m_whole.size()));
    });
    const size_t count = cloud.size();
    cloud.addTo(builder, node);
    return count;
}

} // namespace oriel::scans
