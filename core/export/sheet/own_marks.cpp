#include "core/export/sheet/own_marks.h"

#include "core/scene/query/queries.h"
#include "core/view/framing/framing.h"

#include <algorithm>

namespace oriel {
namespace {

struct MarkSighting {
    bool isSeen = true;
    double share = 1; ///< Of its true length, as the view has it.
};

/// A mark is seen if it is not end on, and if all its points lie in the picture, with none cut away and one in sight.
MarkSighting sightingOf(const Mark& mark, const Camera& camera, const Stage& stage) {
    const std::vector<glm::dvec3> points = mark.worldPoints(stage);
    const double slack = 2e-3 * stage.size();
    bool isInSight = false;
    bool isWithin = true;
    glm::dvec2 lengths(0); // As seen, and true.
    for (size_t index = 0; index < points.size(); ++index) {
        const glm::dvec3 point = points[index];
        const auto uv = camera.projectWorld(point);
        if (!uv)
            return {false, 0};
        const glm::dvec3 towardsEye = -glm::normalize(camera.worldRay(*uv).direction);
        const bool isCropped = !camera.projection->traits().isParallel || camera.projection->traits().naturalAspect;
        const auto removes = [&](const Section& cut) { return heightAbove(cut.keptSide(), point) < -slack; };
        isWithin = isWithin && std::ranges::none_of(stage.sections(), removes) &&
                   (!isCropped || std::max(std::abs(uv->x), std::abs(uv->y)) <= 1.001);
        const double farthest =
            camera.projection->traits().isParallel ? infinity : glm::distance(point, camera.placement.location);
        isInSight = isInSight || !castRay(stage, {point, towardsEye, slack, farthest});
        const glm::dvec3 step = point - points[std::max<size_t>(index, 1) - 1];
        lengths += glm::dvec2(glm::length(glm::cross(step, towardsEye)), glm::length(step));
    }
    const double share = lengths.y > 0 ? lengths.x / lengths.y : 1;
    return {isWithin && isInSight && share > 0.2, isWithin ? share : share - 1};
}

} // namespace

std::vector<NamedShot> withOwnMarks(std::vector<NamedShot> views, const ExportJob& job, const StageSource& stages) {
    const Marks& marks = job.shot.marks;
    if (views.size() == 1 || marks.empty() || !job.options.showsMeasurements)
        return views;

    Marks placed;
    std::map<size_t, std::vector<MarkSighting>> sightings; // Of each mark, for the views that keep none.
    for (size_t index = 0; index < views.size(); ++index) {
        Shot& shot = views[index].shot;
        const auto saved = std::ranges::find(job.savedViews, views[index].name, &NamedView::name);
        if (saved == job.savedViews.end() || !saved->keeps.contains(Keep::Marks)) {
            const auto stage = stages.get(shot);
            const Camera camera = cameraFor(shot.view, *stage, shot.view.naturalAspect().value_or(1.5));
            shot.marks.clear();
            for (const Mark& mark : marks)
                if (sightings[index].emplace_back(sightingOf(mark, camera, *stage)).isSeen)
                    shot.marks.push_back(mark);
        }
        placed.insert(placed.end(), shot.marks.begin(), shot.marks.end());
    }
    for (size_t mark = 0; mark < marks.size() && !sightings.empty(); ++mark)
        if (std::ranges::count(placed, marks[mark]) == 0) {
            const auto best =
                std::ranges::max_element(sightings, {}, [&](const auto& view) { return view.second[mark].share; });
            views[best->first].shot.marks.push_back(marks[mark]);
        }
    return views;
}

} // namespace oriel
