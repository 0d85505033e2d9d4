#include "core/view/building_views.h"

#include "core/base/error.h"
#include "core/scene/query/likeness.h"
#include "core/scene/query/queries.h"
#include "core/view/view_edits.h"

#include <algorithm>
#include <map>

namespace oriel {

std::map<double, std::string> storeysByHeight(const Stage& stage) {
    const glm::dvec3 up = upVector(stage.upAxis());
    std::map<double, std::string> storeys;
    for (uint32_t model = 0; model < stage.scenes().size(); ++model) {
        const Scene& scene = *stage.scenes()[model];
        for (const Storey& storey : scene.building.storeys) {
            const double height =
                glm::dot(up, transformed(stage.worldFromModel(model), upVector(scene.upAxis) * storey.floorLevel));
            const auto isThere = [&](const auto& known) {
                return std::abs(known.first - height) * stage.metresPerUnit() < 0.3;
            };
            if (!stage.boundsOf({model, storey.node}).empty() && std::ranges::none_of(storeys, isThere))
                storeys[height] = displayName(stage.scenes(), {model, storey.node});
        }
    }
    if (storeys.empty())
        for (const double level : floorLevels(stage))
            if ((stage.bounds().reach(up) - level) * stage.metresPerUnit() > 1.8) // Not a flat roof.
                storeys.emplace(level, "Level " + std::to_string(storeys.size() + 1));
    return storeys;
}

std::vector<NamedView> storeyPlans(const Stage& stage) {
    constexpr double cutHeight = 1.2; // Metres.
    const std::map<double, std::string> storeys = storeysByHeight(stage);
    if (storeys.empty())
        throw Error("the model names no storeys, and has no floor with room to stand on it; is its unit right?");
    std::vector<NamedView> plans;
    for (auto storey = storeys.begin(); storey != storeys.end(); ++storey) {
        // A foundation may lie less than that under the next floor.
        const double headroom =
            std::next(storey) == storeys.end() ? infinity : std::next(storey)->first - storey->first;
        const double height = storey->first + std::min(cutHeight / stage.metresPerUnit(), 0.6 * headroom);
        NamedView plan{"Plan " + storey->second, asFloorPlan({}), {Keep::Cut}};
        for (int number = 2; std::ranges::count(plans, plan.name, &NamedView::name) > 0; ++number)
            plan.name = "Plan " + storey->second + " (" + std::to_string(number) + ")";
        plan.view.annotation.isFull = true;
        plan.staging.sections = {Section::rounded(upVector(stage.upAxis()), height, 2 / stage.metresPerUnit())};
        plans.push_back(std::move(plan));
    }
    return plans;
}

std::vector<PlacedRoom> roomsOf(const Stage& stage) {
    std::vector<PlacedRoom> rooms;
    for (uint32_t model = 0; model < stage.scenes().size(); ++model) {
        const Scene& scene = *stage.scenes()[model];
        const std::vector<Box> branches =
            scene.building.rooms.empty() ? std::vector<Box>() : stage.posed(model).branchBounds();
        for (const Room& room : scene.building.rooms) {
            const glm::dmat4 placing = stage.movedFromPosed({model, room.node});
            const double metresPerOwnUnit = glm::length(placing[0]) * stage.metresPerUnit();
            const auto storey = std::ranges::find_if(scene.building.storeys, [&](const Storey& each) {
                return stage.isWithin({model, room.node}, {model, each.node});
            });
            rooms.push_back(
                {withoutControls(room.name),
                 storey == scene.building.storeys.end() ? "" : displayName(stage.scenes(), {model, storey->node}),
                 scene.nodes[room.node].id, room.area * metresPerOwnUnit * metresPerOwnUnit,
                 transformed(placing, room.standpoint)});
            for (int corner = 0; corner < 8; ++corner)
                rooms.back().bounds.add(transformed(placing, branches[room.node].corner(corner)));
        }
    }
    return rooms;
}

std::optional<PlacedRoom> roomAround(const Stage& stage, glm::dvec3 point) {
    std::vector<PlacedRoom> rooms = roomsOf(stage);
    std::erase_if(rooms, [&](const PlacedRoom& room) { return room.bounds.distanceTo(point) > 0; });
    return rooms.empty() ? std::nullopt : std::optional(std::ranges::min(rooms, {}, &PlacedRoom::squareMetres));
}

glm::dvec3 freeStandpointIn(const Stage& stage, const PlacedRoom& room) {
    constexpr int steps = 4; // To each side.
    const glm::dmat3 level = worldFromLevel(stage.upAxis());
    const double metre = 1 / stage.metresPerUnit();
    const double stride = std::min(std::sqrt(room.squareMetres) / 3, 2.0) * metre / steps;
    const glm::dvec3 ownEye = room.standpoint + level[1] * 1.6 * metre;
    const auto isBlocked = [&](glm::dvec3 from, glm::dvec3 way) {
        return way != glm::dvec3(0) &&
               castRay(
                   stage,
                   {.origin = from, .direction = glm::normalize(way), .farthest = glm::length(way), .asDrawn = false});
    };
    glm::dvec3 best = room.standpoint;
    double most = -infinity;
    for (int across = -steps; across <= steps; ++across)
        for (int along = -steps; along <= steps; ++along) {
            const glm::dvec3 aside = (level[0] * double(across) + level[2] * double(along)) * stride;
            if (isBlocked(ownEye, aside) || isBlocked(ownEye + aside, level[1] * -1.4 * metre))
                continue;
            const double merit = std::min(clearance(stage, ownEye + aside), metre) - 0.1 * glm::length(aside);
            if (merit > most) {
                most = merit;
                best = room.standpoint + aside;
            }
        }
    return best;
}

PlacedRoom findRoom(const Stage& stage, const std::string& wanted) {
    const std::vector<PlacedRoom> all = roomsOf(stage);
    std::vector<PlacedRoom> found;
    std::ranges::copy_if(all, std::back_inserter(found),
                         [&](const PlacedRoom& room) { return room.id == wanted || room.name == wanted; });
    if (found.empty())
        std::ranges::copy_if(all, std::back_inserter(found), [&](const PlacedRoom& room) {
            return lowerCase(" " + room.name + " ").find(lowerCase(" " + wanted + " ")) != std::string::npos;
        });
    if (found.empty())
        throw Error("the model has no room called " + inQuotes(wanted) +
                    (all.empty() ? ", and no other" : "; oriel info lists them"));
    if (found.size() > 1)
        throw Error(std::to_string(found.size()) + " rooms are called " + inQuotes(wanted) +
                    "; give a whole name or an id, such as " + inQuotes(found[0].name) + " or " +
                    inQuotes(found[0].id));
    return found[0];
}

} // namespace oriel
