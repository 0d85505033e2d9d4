#include "core/import/formats/readers.h"
#include "core/import/formats/scans/text_table.h"
#include "core/import/limits.h"

#include <algorithm>

namespace oriel::scans {
namespace {

constexpr size_t longestPreamble = 1 << 20;

Cells cellsOf(std::string_view row) {
    Cells cells;
    splitRow(row, separatorOf(row), cells);
    return cells;
}

std::optional<size_t> loneCount(std::string_view row) {
    const Cells cells = cellsOf(row);
    return cells.size() == 1 ? cellCount(cells[0]) : std::nullopt;
}

/// Titles have numbers too, but seldom three in a row.
bool looksLikePoint(const Cells& cells) {
    size_t run = 0;
    return std::ranges::any_of(cells,
                               [&](std::string_view cell) { return (run = cellNumber(cell) ? run + 1 : 0) == 3; });
}

/// From the first row of points on; empty if there is none.
std::string_view bodyOf(std::string_view text) {
    bool followsHeader = false;
    for (std::string_view rest = text; !rest.empty() && text.size() - rest.size() < longestPreamble;) {
        const std::string_view row = takeRow(rest);
        const Cells cells = cellsOf(row.substr(0, longestPreamble));
        const size_t numbers = numbersAmong(cells);
        const bool isPandasHeader = trimmed(row).starts_with(",0,1,2"); // Its columns are numbered.
        if (!isPandasHeader && (looksLikePoint(cells) || (followsHeader && numbers >= 3)))
            return text.substr(size_t(row.data() - text.data()));
        const bool isDivided = row.find_first_of(",;\t") != row.find_last_of(",;\t");
        followsHeader = followsHeader || (numbers == 0 && isDivided);
    }
    return {};
}

/// The number of atoms, a title, and then an element's symbol before each position.
bool isMolecule(std::string_view text) {
    if (!loneCount(takeLine(text)))
        return false;
    takeLine(text);
    const Cells atom = cellsOf(takeLine(text));
    return atom.size() >= 4 && !atom[0].empty() && atom[0].size() <= 2 && atom[0][0] >= 'A';
}

/// The sizes of its blocks, and then all x, all y and all z, with no regard to lines.
bool isPlot3d(std::string_view text) {
    std::string_view row = takeRow(text);
    const std::optional<size_t> blocks = loneCount(row);
    const Cells sizes = cellsOf(blocks ? takeRow(text) : row);
    const auto isSize = [](std::string_view cell) { return cellCount(cell) > 0U && cell.find('.') == cell.npos; };
    if (sizes.empty() || sizes.size() % 3 != 0 || !std::ranges::all_of(sizes, isSize))
        return false;
    std::vector<double> extents;
    size_t values = 0;
    Cells cells = sizes;
    for (const size_t wanted = 3 * blocks.value_or(1); !cells.empty(); splitRow(takeRow(text), ' ', cells))
        for (const std::string_view cell : cells) {
            if (extents.size() == wanted)
                ++values;
            else if (isSize(cell))
                extents.push_back(*cellNumber(cell));
            else
                return false;
        }
    double nodes = 0;
    for (size_t block = 0; block < extents.size() / 3; ++block)
        nodes += extents[3 * block] * extents[3 * block + 1] * extents[3 * block + 2];
    return nodes >= 8 && (double(values) == 3 * nodes || double(values) == 4 * nodes); // The fourth blanks nodes out.
}

void refuseOtherKinds(std::string_view text) {
    const std::string_view start = text.substr(0, 4096);
    if (start.find('\0') != std::string_view::npos)
        throw Error("it is binary, perhaps a Plot3D grid, and not a text with a point on each line");
    if (lowerCase(trimmed(start)).starts_with("ncols"))
        throw Error("it is a grid of heights, not a list of points; convert it to XYZ with a program such as QGIS");
    if (isMolecule(start))
        throw Error("it is a molecule, not a point cloud; export it from a molecule viewer as glTF or OBJ");
    if (isPlot3d(text))
        throw Error("it is a Plot3D grid, not a point cloud; export it from a program such as ParaView as PLY");
}

void readRowsOfPoints(std::string_view text, SceneBuilder& builder) {
    refuseOtherKinds(text);
    const std::string_view body = bodyOf(text);
    if (body.empty())
        throw Error("it has no lines with three numbers for x, y and z");
    std::string_view preamble = text.substr(0, text.size() - body.size());
    const bool isPts = lowerCase(builder.file.extension().string()) == ".pts";
    const TextTable table(isPts ? TextTable::Kind::Pts : TextTable::Kind::Plain, text, preamble, body);
    size_t stated = 0;
    while (isPts && !preamble.empty())
        stated += loneCount(takeLine(preamble)).value_or(0);
    limits::check(stated, limits::primitives, "points according to its first line");
    const size_t count = table.addTo(builder, 0);
    if (stated += table.counted(); count < stated)
        throw Error("the file is cut off after " + std::to_string(count) + " of " + std::to_string(stated) + " points");
}

} // namespace
} // namespace oriel::scans

bool oriel::holdsRowsOfPoints(const Bytes& bytes) {
    constexpr size_t sampleBytes = 1 << 14;
    const Bytes start = plainText(Bytes(std::string(bytes.view.substr(0, sampleBytes))));
    size_t rows = 0;
    size_t points = 0;
    for (std::string_view rest = start.view; !rest.empty(); ++rows)
        points += scans::looksLikePoint(scans::cellsOf(scans::takeRow(rest))) ? 1 : 0;
    return 2 * points > rows && !start.view.starts_with('<');
}

void oriel::readXyz(Bytes bytes, SceneBuilder& builder) {
    bytes = plainText(std::move(bytes));
    scans::readRowsOfPoints(bytes.view, builder);
}
