#include "core/drawing/maps/map_relief.h"

#include "core/base/recent_cache.h"
#include "core/drawing/maps/map_lines.h"
#include "core/scene/query/heights/top_surface.h"
#include "core/view/maps/survey_grid.h"

#include <algorithm>
#include <mutex>

namespace oriel {
namespace {

struct ReliefKey {
    Identity<Stage> stage;
    CellGrid cells;
    glm::dvec2 heightRange;
    bool prefersGround;
    bool hasContours;
    std::optional<double> interval;
    double roundUnit; ///< It tells apart the units in which an automatic interval may be round.

    bool operator==(const ReliefKey&) const = default;
};

/// Cells of 0.1 to 0.2 mm on paper, in whole blocks around the picture, but no finer than the surface or too many.
CellGrid cellsUnder(const MapPage& page, const TopSurface& surface) {
    constexpr double mostCells = 8e6;
    constexpr double blockCells = 256;
    const Box shown = page.boundsOnMap();
    const Box& model = surface.bounds();
    for (int power = int(std::ceil(std::log2(std::max(page.millimetres(0.1), surface.grain() / 2))));; ++power) {
        const double step = std::ldexp(1.0, power);
        const glm::dvec2 low =
            glm::max(glm::floor(shown.min / (step * blockCells)) * blockCells, glm::floor(model.min / step));
        const glm::dvec2 high =
            glm::min(glm::ceil(shown.max / (step * blockCells)) * blockCells, glm::ceil(model.max / step));
        const glm::dvec2 size = high - low;
        if (!(size.x > 0 && size.y > 0))
            return {};
        if (size.x * size.y <= mostCells)
            return {glm::dvec2(low.x, high.y) * step, step, size};
    }
}

/// A sample of them, in order.
std::vector<double> sortedHeightsOf(const HeightGrid& grid) {
    std::vector<double> heights;
    for (size_t index = 0; index < grid.heights.size(); index += grid.heights.size() / 20'000 + 1)
        if (!std::isnan(grid.heights[index]))
            heights.push_back(grid.heights[index]);
    std::ranges::sort(heights);
    return heights;
}

void addContours(MapRelief& relief, const MapPage& page, bool isCloud) {
    const std::vector<double> heights = sortedHeightsOf(relief.grid);
    const double step = relief.grid.cells.step;
    if (heights.empty())
        return;
    const double span = heights[heights.size() * 99 / 100] - heights[heights.size() / 100];
    relief.interval = page.frame.map.contourInterval.value_or(
        page.heights.roundStepUpTo(std::max({span / 10, (heights.back() - heights.front()) / 50, step / 10})));
    double least = infinity;
    double most = -infinity;
    for (const double height : relief.grid.heights) {
        least = std::fmin(least, height);
        most = std::fmax(most, height);
    }
    relief.isTooFine =
        !((most - least) / relief.interval <= MapRelief::mostContours && std::abs(most) / relief.interval < 1e12);
    if (relief.isTooFine)
        return;
    // The noise of a scan would make its contours ragged, and sprinkle them with specks.
    relief.contours = contoursOf(isCloud ? smoothed(smoothed(relief.grid)) : relief.grid, relief.interval);
    const size_t fewestPoints = isCloud ? 24 : 6;
    std::erase_if(relief.contours, [&](const Contour& contour) { return contour.points.size() < fewestPoints; });
    for (Contour& contour : relief.contours)
        contour.points = thinnedLine(contour.points, std::min(step, page.millimetres(0.2)) / 4);
}

} // namespace

std::shared_ptr<const MapRelief> MapRelief::of(const MapPage& page) {
    static std::mutex mutex;
    static RecentCache<ReliefKey, std::shared_ptr<const MapRelief>> known(4);
    const MapLayers& layers = page.frame.map;
    const TopSurface::Choice choice{
        page.mapFromWorld, layers.surface != MapSurface::Top, {}, heightsInRange(page.frame)};
    const TopSurface surface(*page.frame.stage, choice);
    const ReliefKey key{page.frame.stage, cellsUnder(page, surface), choice.heightRange,           choice.prefersGround,
                        layers.contours,  layers.contourInterval,    page.heights.roundStepUpTo(1)};
    {
        const std::scoped_lock lock(mutex);
        known.dropIf([](const ReliefKey& each) { return each.stage.isGone(); });
        if (const auto* relief = known.find(key))
            return *relief;
    }
    MapRelief relief{surface.heightsOn(key.cells)};
    if (layers.contours)
        addContours(relief, page, surface.grain() > 0);
    const std::scoped_lock lock(mutex);
    return known.get(key, [&] { return std::make_shared<const MapRelief>(std::move(relief)); });
}

} // namespace oriel
