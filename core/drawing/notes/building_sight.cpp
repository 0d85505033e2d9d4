#include "core/drawing/notes/building_sight.h"

#include "core/scene/query/cuts.h"
#include "core/scene/query/queries.h"
#include "core/scene/query/search.h"
#include "core/scene/query/surface_kinds.h"

#include <map>
#include <numbers>

namespace oriel {
namespace {

constexpr double nearlySquare = 1e-6;

/// The commonest direction, where that is shared by a good part of the walls.
glm::dvec2 mainDirectionOf(const FlatRegion& walls) {
    constexpr double quarter = std::numbers::pi / 2;
    std::map<long, std::pair<double, double>> lengths; // With the sum of length times angle.
    double total = 0;
    for (const FlatPath& loop : walls.loops())
        for (size_t index = 0; index < loop.size(); ++index) {
            const FlatLine side(loop[index], loop[(index + 1) % loop.size()]);
            const double angle = std::remainder(std::atan2(side.direction.y, side.direction.x) - 0.01, quarter) + 0.01;
            auto& [length, sum] = lengths[std::lround(angle * 500)];
            length += side.length;
            sum += side.length * angle;
            total += side.length;
        }
    const auto most = std::ranges::max_element(lengths, {}, [](const auto& entry) { return entry.second.first; });
    if (most == lengths.end() || most->second.first < total / 4)
        return {1, 0};
    const double angle = most->second.second / most->second.first;
    return std::abs(angle) < 1e-5 ? glm::dvec2(1, 0) : glm::dvec2(std::cos(angle), std::sin(angle));
}

/// How far the instances that count reach in a direction, where sections leave them.
double reachOfKept(const Stage& stage, glm::dvec3 direction, const std::function<bool(const Instance&)>& counts) {
    double best = infinity;
    std::vector<glm::dvec3> polygon;
    const auto bound = [&](const Box& box) {
        const auto removes = [&](const Section& section) { return box.isBehind(section.keptSide()); };
        return std::ranges::any_of(stage.sections(), removes) ? infinity : -box.reach(direction);
    };
    searchStage(stage, best, bound, [&](const Instance& instance, const Corners& corners) {
        if (!counts(instance))
            return;
        polygon.assign(corners.begin(), corners.end());
        for (const Section& section : stage.sections())
            clipPolygon(polygon, section.keptSide());
        for (const glm::dvec3& corner : polygon)
            best = std::min(best, -glm::dot(direction, corner));
    });
    return -best;
}

} // namespace

bool BuildingSight::isCutAwaySideways(glm::dvec3 point) const {
    return std::ranges::any_of(frame.stage->sections(), [&](const Section& section) {
        return std::abs(glm::dot(section.normal, upVector(frame.stage->upAxis()))) < 0.5 &&
               glm::dot(section.normal, point) > section.offset;
    });
}

BuildingSight::BuildingSight(const Frame& shown, const NoteSheet& sheet) : frame(shown) {
    const Stage& stage = *frame.stage;
    const glm::dmat3 axes = frame.camera.placement.axes();
    const glm::dvec3 up = upVector(stage.upAxis());
    isPlan = std::abs(glm::dot(axes[2], up)) > 1 - nearlySquare;
    isUpright = glm::dot(axes[1], up) > 1 - nearlySquare;
    metre = 1 / stage.metresPerUnit() / sheet.unitsPerMillimetre();
    surround = flatBounds({0, 0}, sheet.size());
    if (!isPlan && !isUpright)
        return;

    const std::vector<SurfaceKind> kinds = surfaceKindsOf(stage);
    const bool hasWalls = std::ranges::count(kinds, BuildingRole::Wall, &SurfaceKind::role) > 0;
    const auto roleOf = [&](const Instance& instance) {
        return kinds[size_t(&instance - stage.instances().data())].role;
    };
    const auto isBuilt = [&](const Instance& instance) { return roleOf(instance) != BuildingRole::Ground; };
    const auto isWall = [&](const Instance& instance) {
        return hasWalls ? roleOf(instance) == BuildingRole::Wall : isBuilt(instance);
    };
    const auto onPaper = [&](glm::dvec3 point) { return sheet.place(point).value(); };

    const auto cut = std::ranges::find_if(
        stage.sections(), [&](const Section& section) { return glm::dot(section.normal, axes[2]) > 1 - nearlySquare; });
    if (isPlan && cut != stage.sections().end()) {
        cutHeight = cut->offset * glm::dot(cut->normal, up);
        Cut trace = std::move(cutsThrough(stage, *cut, isWall)[1]);
        std::vector<FlatPath> loops;
        for (std::vector<glm::dvec3>& loop : trace.loops) {
            for (const Section& other : stage.sections())
                if (&other != &*cut)
                    clipPolygon(loop, other.keptSide());
            std::ranges::transform(loop, std::back_inserter(loops.emplace_back()), onPaper);
        }
        walls = FlatRegion(loops).fused(std::min(1e-3 * metre, 0.01));
        along = mainDirectionOf(walls);
        for (const FlatPath& loop : walls.loops())
            for (const glm::dvec2& point : loop)
                extent.add({turnedIn(point), 0});
        for (const glm::dvec3& point : trace.lines)
            if (!isCutAway(stage, point, &*cut))
                extent.add({turnedIn(onPaper(point)), 0});
    }
    if (extent.empty()) {
        // Widths are those of the walls, and heights those of the whole building.
        const std::function<bool(const Instance&)> tall = isPlan ? std::function(isWall) : std::function(isBuilt);
        const glm::dvec2 min(-reachOfKept(stage, -axes[0], isWall), -reachOfKept(stage, -axes[1], tall));
        const glm::dvec2 max(reachOfKept(stage, axes[0], isWall), reachOfKept(stage, axes[1], tall));
        if (min.x <= max.x)
            extent = flatBounds(onPaper(axes * glm::dvec3(min, 0)), onPaper(axes * glm::dvec3(max, 0)));
    }
    if (extent.empty())
        return;
    outline = extent;
    for (int side = 0; side < 4 && isPlan; ++side) {
        constexpr double widestEaves = 2.5; // Metres. What reaches farther is a terrace or a path.
        const int axis = side % 2;
        const double sense = side < 2 ? -1 : 1;
        const glm::dvec3 outwards = axes * glm::dvec3(turnedOut(glm::dmat2(sense)[axis]), 0);
        const double reach = reachOfKept(stage, outwards, isBuilt);
        double& edge = (side < 2 ? outline.min : outline.max)[axis];
        const double beyond = std::isfinite(reach) ? sense * (turnedIn(onPaper(outwards * reach))[axis] - edge) : 0;
        edge += beyond > 0.05 * metre && beyond < widestEaves * metre ? sense * beyond : 0;
    }
    Box around;
    for (int corner = 0; corner < 4; ++corner)
        around.add({glm::clamp(turnedOut(outline.corner(corner)), glm::dvec2(0), sheet.size()), 0});
    surround = around;
}

} // namespace oriel
