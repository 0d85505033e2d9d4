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

/// One leaf of a door, and one way in which it swings.
struct DoorSwing {
    uint32_t node = 0;
    glm::dvec3 hinge{0}; ///< At the door's foot.
    // From there.
    glm::dvec3 toClosedEdge{0};
    glm::dvec3 toOpenEdge{0};
    glm::dvec3 toHead{0};
};

/// What a building model says of itself. Empty for other models.
struct Building {
    std::vector<Storey> storeys; ///< The lowest first.
    std::vector<Room> rooms;
    double datum = 0; ///< The height along the up axis from which the storeys' elevations count.
    std::vector<DoorSwing> doorSwings = {};
};

/// How a model's coordinates become those of its coordinate system. Most files hold those already.
struct MapConversion {
    /// `EPSG:27700`, or well-known text; empty if the file has neither, or its coordinates are no longer in it.
    std::string definition;
    glm::dvec3 origin{0};        ///< Of the model: easting, northing and height.
    double metresPerMapUnit = 0; ///< Of `origin`; 0 where the file leaves that to the coordinate system.
    double turn = 0;             ///< Degrees anticlockwise from the map's east to the model's x axis.
    double scale = 1;            ///< Of lengths across: those on the map over true ones.
    bool isStated = false;       ///< Whether the file has such a conversion, and not only a definition.
};

/// Where on Earth a model lies. Nothing is ever moved by it.
struct Georeference {
    std::string coordinateSystem; ///< Its name; empty if the file has none.
    bool hasPlace = false;
    double latitude = 0;  ///< Degrees north.
    double longitude = 0; ///< Degrees east.
    double north = 0;     ///< Degrees clockwise from the top of the top view.
    MapConversion map = {};
};

} // namespace oriel
