#pragma once

#include "core/trace/surfaces/world.h"

/// Light is gathered at "sites": where the lines of a square lattice, running along one of the six axes, meet the
/// surfaces that face that way. There is a lattice for each power of two. A site depends on the world alone, so every
/// tile, eye and frame finds the same ones, in whatever order.
namespace oriel::trace {

/// One lattice, with coordinates across, along and up its axis, in cells.
struct Lattice {
    /// Slabs in the height of a cell. Each can hold a site on each line.
    static constexpr float slabs = 2;

    int level = 0;
    int axis = 0; ///< 0 to 2.
    bool isBackward = false;

    float cell() const { return std::bit_cast<float>(uint32_t(level + 127) << 23); }
    glm::vec3 turned(glm::vec3 vector) const {
        const glm::vec3 own = axis == 0 ? glm::vec3(vector.y, vector.z, vector.x)
                                        : (axis == 1 ? glm::vec3(vector.z, vector.x, vector.y) : vector);
        return {own.x, own.y, isBackward ? -own.z : own.z};
    }
    glm::vec3 turnedBack(glm::vec3 own) const;
    /// Its lines are moved off round numbers, where walls stand.
    glm::vec3 placeOf(glm::vec3 point) const {
        return turned(point) * std::bit_cast<float>(uint32_t(127 - level) << 23) - offset;
    }
    glm::vec3 pointAt(glm::vec3 place) const { return turnedBack((place + offset) * cell()); }

private:
    static constexpr glm::vec3 offset{0.4137F, 0.2719F, 0.1573F};
};

struct Site {
    glm::vec3 position{0}; ///< Just off its surface.
    glm::vec3 facing{0, 1, 0};
    glm::vec3 normal{0, 1, 0}; ///< The smooth one.
    /// About the share by which the light may change within a cell, as near edges move across what lies behind them.
    float crowding = 0;
    float clearance = 0; ///< Nothing stands this near on its surface.
    /// From 0 on a plain, open surface to 1 on a thin, curved or crowded one, where noise is hardly seen.
    float intricacy = 0;

    /// `spot` is as `spotNear` gave it. Only a site that pictures use needs its crowding.
    static Site on(const World& world, const Lattice& lattice, const Spot& spot, uint32_t seed, bool isSeen);
    /// Whether its light can serve a spot, which it cannot through a wall. `bend` is how far the surface may be from
    /// smooth between them without a closer look, as a slope.
    bool reaches(const World& world, const Spot& spot, glm::vec3 origin, float bend) const;
};

/// The surface that faces along the lattice's axis nearest to a line in a slab, at its point nearest to that line.
std::optional<Spot> spotNear(const World& world, const Lattice& lattice, glm::ivec3 lineAndSlab);

} // namespace oriel::trace
