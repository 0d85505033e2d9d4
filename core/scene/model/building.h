#pragma once

#include <glm/glm.hpp>

#include <string>
#include <vector>

namespace oriel {

// Places and heights are in the model's own coordinates and units.

struct Storey {
    uint32_t node = 0;
    double floorLevel = 0; ///< Along the up axis.
};

struct Room {
    uint32_t node = 0;
    std::string name;
    double area = 0;          ///< Of its floor.
    glm::dvec3 standpoint{0}; ///< On its floor, and well away from its walls.
};

/// What a building model says of itself. Empty for other models.
struct Building {
    std::vector<Storey> storeys; ///< The lowest first.
    std::vector<Room> rooms;
    double datum = 0; ///< The height along the up axis from which the storeys' elevations count.
};

/// Where on Earth a model lies. Nothing is ever moved by it.
struct Georeference {
    std::string coordinateSystem; ///< Its name; empty if the file has none.
    bool hasPlace = false;
    double latitude = 0;  ///< Degrees north.
    double longitude = 0; ///< Degrees east.
    double north = 0;     ///< Degrees clockwise from the top of the top view.
};

} // namespace oriel
