#pragma once

#include "core/scene/stage/stage.h"
#include "core/view/saved_view.h"

#include <map>
#include <vector>

/// Views that follow from a building's storeys and rooms.
namespace oriel {

/// Names by the world's heights. Several models of one building share their storeys.
std::map<double, std::string> storeysByHeight(const Stage& stage);

/// A plan with its own cut for each storey, the lowest first. Models that name no storeys are judged by their floors.
/// Throws Error if there are none.
std::vector<NamedView> storeyPlans(const Stage& stage);

struct PlacedRoom {
    std::string name;
    std::string storey; ///< Empty if it lies in none.
    std::string id;
    double squareMetres = 0;
    glm::dvec3 standpoint{0}; ///< On its floor, in the world.
    Box bounds = {};
};

std::vector<PlacedRoom> roomsOf(const Stage& stage);
/// Of those whose boxes hold the point, the smallest.
std::optional<PlacedRoom> roomAround(const Stage& stage, glm::dvec3 point);
/// On the floor near the room's own standpoint, but clear of furniture and stairs, which that knows nothing of.
glm::dvec3 freeStandpointIn(const Stage& stage, const PlacedRoom& room);
/// By its id, its name, or a whole word of its name such as its number. Throws Error unless that fits just one.
PlacedRoom findRoom(const Stage& stage, const std::string& wanted);

} // namespace oriel
