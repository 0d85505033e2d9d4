#include "core/drawing/maps/contours.h"

#include <algorithm>
#include <array>
#include <map>

// Marching squares. A piece of contour crosses a square from one side to another, and each side has a number that it
// shares with the next square; so pieces are joined by those numbers, with no tolerance.
namespace oriel {
namespace {

struct ContourPiece {
    size_t fromSide;
    size_t toSide;
    glm::dvec2 from;
    glm::dvec2 to;
    bool isLed = false; ///< Another one ends where it starts.
    bool isUsed = false;
};

/// `heights` are in intervals, anticlockwise from the south-west corner. `northWest` is the square's first cell.
void crossSquare(const std::array<double, 4>& heights, glm::ivec2 northWest, double level, const CellGrid& cells,
                 std::vector<ContourPiece>& pieces) {
    constexpr std::array<glm::ivec2, 4> corners = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    const auto isHigh = [&](size_t corner) { return heights[corner % 4] >= level; };
    const auto numberOf = [&](size_t side) {
        const glm::ivec2 cell = northWest + glm::min(corners[side % 4], corners[(side + 1) % 4]);
        return 2 * (size_t(cell.y) * size_t(cells.size.x) + size_t(cell.x)) + side % 2;
    };
    const auto crossingOf = [&](size_t side) {
        const size_t from = side % 4;
        const size_t to = (side + 1) % 4;
        return cells.placeOf(glm::dvec2(northWest) + glm::mix(glm::dvec2(corners[from]), glm::dvec2(corners[to]),
                                                              (level - heights[from]) / (heights[to] - heights[from])));
    };
    // At a saddle, the mean says whether the two high corners hang together.
    const size_t turn = heights[0] + heights[1] + heights[2] + heights[3] >= 4 * level ? 1 : 3;
    for (size_t side = 0; side < 4; ++side) {
        if (!isHigh(side) || isHigh(side + 1))
            continue;
        size_t exit = side + turn;
        while (isHigh(exit) || !isHigh(exit + 1))
            exit += turn;
        pieces.push_back({numberOf(side), numberOf(exit), crossingOf(side), crossingOf(exit)});
    }
}

void joinPieces(std::vector<ContourPiece>& pieces, int64_t level, std::vector<Contour>& contours) {
    std::ranges::sort(pieces, {}, &ContourPiece::fromSide);
    const auto after = [&](const ContourPiece& piece) {
        const auto next = std::ranges::lower_bound(pieces, piece.toSide, {}, &ContourPiece::fromSide);
        return next != pieces.end() && next->fromSide == piece.toSide ? &*next : nullptr;
    };
    for (const ContourPiece& piece : pieces)
        if (ContourPiece* next = after(piece))
            next->isLed = true;
    for (const bool isClosed : {false, true})
        for (ContourPiece& first : pieces) {
            if (first.isUsed || first.isLed != isClosed)
                continue;
            Contour contour{level, {first.from}, isClosed};
            for (ContourPiece* piece = &first; piece && !piece->isUsed; piece = after(*piece)) {
                piece->isUsed = true;
                contour.points.push_back(piece->to);
            }
            if (isClosed)
                contour.points.pop_back();
            contours.push_back(std::move(contour));
        }
}

} // namespace

std::vector<Contour> contoursOf(const HeightGrid& grid, double interval) {
    // A floor that lies at a contour's height must not be crossed by the rounding errors of its corners.
    constexpr double lift = 1e-4;
    std::map<int64_t, std::vector<ContourPiece>> levels;
    for (int y = 0; y + 1 < grid.cells.size.y; ++y)
        for (int x = 0; x + 1 < grid.cells.size.x; ++x) {
            std::array heights = {grid.heightOf(x, y + 1), grid.heightOf(x + 1, y + 1), grid.heightOf(x + 1, y),
                                  grid.heightOf(x, y)};
            if (std::isnan(heights[0] + heights[1] + heights[2] + heights[3]))
                continue;
            for (double& height : heights)
                height = height / interval + lift;
            const auto [least, most] = std::ranges::minmax(heights);
            for (auto level = int64_t(std::floor(least)) + 1; double(level) <= most; ++level)
                crossSquare(heights, {x, y}, double(level), grid.cells, levels[level]);
        }
    std::vector<Contour> contours;
    for (auto& [level, pieces] : levels)
        joinPieces(pieces, level, contours);
    return contours;
}

HeightGrid smoothed(const HeightGrid& grid) {
    HeightGrid result = grid;
    for (const glm::ivec2 way : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
        const HeightGrid before = result;
        for (int y = 0; y < grid.cells.size.y; ++y)
            for (int x = 0; x < grid.cells.size.x; ++x)
                if (const double beside = before.heightOf(x - way.x, y - way.y) + before.heightOf(x + way.x, y + way.y);
                    !std::isnan(beside))
                    result.at(x, y) = (result.at(x, y) + beside) / 3;
    }
    return result;
}

} // namespace oriel
