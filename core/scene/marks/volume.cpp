#include "core/scene/marks/volume.h"

#include "core/base/recent_cache.h"
#include "core/scene/marks/figures.h"
#include "core/scene/query/heights/top_surface.h"

#include <glm/gtc/matrix_transform.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <mutex>

// A volume is the sum of about a million columns. Their grid is turned to an odd angle, so that its errors along the
// walls of a trench and the edges of the outline cancel, where on a grid in line with them they would add up.
namespace oriel {
namespace {

constexpr double columnCount = 1e6;
constexpr double mostColumnsAlong = 16384;
constexpr double columnTurn = 0.5535743588970452; // Its tangent is the golden ratio's inverse.
constexpr int columnTileSide = 256;

/// All that a volume depends on.
struct VolumeQuestion {
    std::vector<glm::dvec3> outline;
    VolumeBase base;
    std::vector<Identity<Scene>> scenes;
    Staging staging;

    VolumeQuestion(const Mark& mark, const Stage& stage)
        : outline(mark.worldPoints(stage)), base(mark.base), scenes(stage.scenes().begin(), stage.scenes().end()),
          staging(stage.staging()) {
        staging.sections.clear();
        staging.slice.reset();
        staging.materials.clear();
    }
    bool operator==(const VolumeQuestion&) const = default;
};

/// The plane of least squares in height, as its slopes and its height at the origin. It is level where the corners
/// lie in a line.
glm::dvec3 planeFittedTo(std::span<const glm::dvec3> corners) {
    glm::dvec3 mean(0);
    for (const glm::dvec3& corner : corners)
        mean += corner / double(corners.size());
    glm::dmat2 spread(0);
    glm::dvec2 rise(0);
    for (const glm::dvec3& corner : corners) {
        const glm::dvec2 offset = corner - mean;
        spread += glm::outerProduct(offset, offset);
        rise += offset * (corner.z - mean.z);
    }
    const glm::dvec2 slopes = glm::determinant(spread) > 0 ? glm::inverse(spread) * rise : glm::dvec2(0);
    return {slopes, mean.z - glm::dot(slopes, glm::dvec2(mean))};
}

/// For each row, the columns at which the inside of an outline begins and ends in turn.
std::vector<std::vector<int>> spansWithin(std::span<const glm::dvec3> corners, const CellGrid& cells) {
    std::vector<std::vector<int>> rows(size_t(cells.size.y));
    for (size_t index = 0; index < corners.size(); ++index) {
        const glm::dvec2 from = cells.cellAt(corners[index]);
        const glm::dvec2 to = cells.cellAt(corners[(index + 1) % corners.size()]);
        for (int row = int(std::ceil(std::min(from.y, to.y))); row < std::max(from.y, to.y); ++row)
            rows.at(size_t(row)).push_back(int(std::ceil(glm::mix(from.x, to.x, (row - from.y) / (to.y - from.y)))));
    }
    for (std::vector<int>& row : rows)
        std::ranges::sort(row);
    return rows;
}

std::vector<glm::ivec2> columnsInTile(const std::vector<std::vector<int>>& spans, glm::ivec2 first, glm::ivec2 size) {
    std::vector<glm::ivec2> columns;
    for (int row = 0; row < size.y; ++row) {
        const std::vector<int>& ends = spans[size_t(first.y) + size_t(row)];
        for (size_t end = 1; end < ends.size(); end += 2)
            for (int x = std::max(ends[end - 1] - first.x, 0); x < std::min(ends[end] - first.x, size.x); ++x)
                columns.emplace_back(x, row);
    }
    return columns;
}

CutAndFill measureVolume(const VolumeQuestion& question, const Scenes& scenes) {
    const VolumeBase& base = question.base;
    const Stage stage(scenes, question.staging);
    const glm::dmat4 plan = planFromWorld(stage.upAxis());
    const glm::dvec2 origin = transformed(plan, question.outline[0]);
    const glm::dmat4 gridFromWorld =
        glm::translate(glm::rotate(glm::dmat4(1), columnTurn, {0, 0, 1}), glm::dvec3(-origin, 0)) * plan;
    std::vector<glm::dvec3> corners;
    Box box;
    for (const glm::dvec3& point : question.outline)
        box.add(corners.emplace_back(transformed(gridFromWorld, point)));
    double area = 0;
    for (size_t index = 2; index < corners.size(); ++index)
        area += glm::cross(corners[index - 1] - corners[0], corners[index] - corners[0]).z / 2;
    area = std::abs(area);
    // The area of an outline that crosses itself may come to nothing.
    const double step = std::max(std::sqrt(std::max(area, box.size().x * box.size().y / 64) / columnCount),
                                 std::max(box.size().x, box.size().y) / mostColumnsAlong);
    if (!(step > 0))
        return {.missingShare = 1};
    const CellGrid cells{{box.min.x - step, box.max.y + step}, step, glm::dvec2(box.size()) / step + 3.0};

    Staging uncovered = question.staging;
    uncovered.isolated.clear();
    std::erase(uncovered.hidden, "@" + std::to_string(base.model.value_or(0) + 1));
    const Stage baseStage(base.model ? scenes : Scenes(), uncovered);
    const TopSurface surface(stage, {gridFromWorld, false, [&](uint32_t model) { return model != base.model; }});
    const TopSurface baseSurface(baseStage,
                                 {gridFromWorld, false, [&](uint32_t model) { return model == base.model; }});
    const glm::dvec3 plane = base.level ? glm::dvec3(0, 0, *base.level) : planeFittedTo(corners);

    const std::vector<std::vector<int>> spans = spansWithin(corners, cells);
    const glm::ivec2 tiles = (cells.size + columnTileSide - 1) / columnTileSide;
    std::vector<glm::dvec4> sums(size_t(tiles.x) * size_t(tiles.y), glm::dvec4(0)); // Cut, fill, missing and all.
    tbb::parallel_for(0, tiles.x * tiles.y, [&](int index) {
        const glm::ivec2 first = glm::ivec2(index % tiles.x, index / tiles.x) * columnTileSide;
        const CellGrid tile = cells.part(first, glm::ivec2(columnTileSide));
        const std::vector<glm::ivec2> columns = columnsInTile(spans, first, tile.size);
        if (columns.empty())
            return;
        const HeightGrid tops = surface.heightsOn(tile);
        const HeightGrid bottoms = baseSurface.heightsOn(base.model ? tile : CellGrid());
        for (const glm::ivec2 cell : columns) {
            const double rise = tops.heightOf(cell.x, cell.y) - (base.model ? bottoms.heightOf(cell.x, cell.y)
                                                                            : glm::dot(plane, {tile.placeOf(cell), 1}));
            sums[size_t(index)] += glm::dvec4(std::fmax(rise, 0), std::fmax(-rise, 0), std::isnan(rise) ? 1 : 0, 1);
        }
    });
    glm::dvec4 sum(0);
    for (const glm::dvec4& each : sums)
        sum += each;
    if (sum.w == 0)
        return {.missingShare = 1};
    // Sharing out the exact area makes a constant depth exact.
    const double footprint = std::abs(sum.w * step * step / area - 1) < 1e-3 ? area / sum.w : step * step;
    return {sum.x * footprint, sum.y * footprint, sum.z / sum.w};
}

class KnownVolumes {
public:
    static KnownVolumes& shared() {
        static KnownVolumes known;
        return known;
    }

    std::optional<CutAndFill> find(const VolumeQuestion& question) {
        const std::scoped_lock lock(m_mutex);
        const CutAndFill* known = m_answers.find(question);
        return known ? std::optional(*known) : std::nullopt;
    }

    CutAndFill get(const VolumeQuestion& question, const Scenes& scenes) {
        if (const auto known = find(question))
            return *known;
        const CutAndFill measured = measureVolume(question, scenes);
        const std::scoped_lock lock(m_mutex);
        return m_answers.get(question, [&] { return measured; });
    }

private:
    std::mutex m_mutex;
    RecentCache<VolumeQuestion, CutAndFill> m_answers{1024};
};

thread_local VolumeWorker* threadsVolumeWorker = nullptr;

} // namespace

std::string CutAndFill::missingText() const {
    return missingShare > 0 && missingShare < 0.001 ? "under 0.1%" : withDecimals(100 * missingShare, 1) + "%";
}

std::string netVolumeText(const std::optional<CutAndFill>& volume, const MeasureFormat& format) {
    if (!volume || volume->missingShare == 1)
        return volume ? "no data" : "measuring…";
    const std::string net = format.volume(volume->net());
    return (volume->net() > 0 && net != format.volume(0) ? "+" : "") + net +
           (volume->missingShare > 0 ? " (" + volume->missingText() + " without data)" : "");
}

std::string volumeText(const std::optional<CutAndFill>& volume, const MeasureFormat& format) {
    if (!volume || volume->missingShare == 1)
        return netVolumeText(volume, format);
    return "cut " + format.volume(volume->cut) + ", fill " + format.volume(volume->fill) + ", net " +
           netVolumeText(volume, format);
}

CutAndFill volumeOf(const Mark& mark, const Stage& stage) {
    return KnownVolumes::shared().get({mark, stage}, stage.scenes());
}

std::optional<CutAndFill> volumeIfReady(const Mark& mark, const Stage& stage) {
    if (!threadsVolumeWorker)
        return volumeOf(mark, stage);
    const VolumeQuestion question(mark, stage);
    const auto known = KnownVolumes::shared().find(question);
    if (!known)
        threadsVolumeWorker->offer(
            [question, scenes = stage.scenes()] { KnownVolumes::shared().get(question, scenes); });
    return known;
}

VolumeWorker::VolumeWorker(std::function<void()> finished) : m_finished(std::move(finished)) {
    threadsVolumeWorker = this;
}

VolumeWorker::~VolumeWorker() {
    if (threadsVolumeWorker == this)
        threadsVolumeWorker = nullptr;
}

void VolumeWorker::offer(std::function<void()> work) {
    if (m_isBusy.exchange(true))
        return;
    m_work = std::async(std::launch::async, [this, work = std::move(work)] {
        try {
            work();
        } catch (const std::bad_alloc&) {
            m_isBusy = false; // The next label tries again.
            return;
        }
        m_isBusy = false;
        m_finished();
    });
}

} // namespace oriel
