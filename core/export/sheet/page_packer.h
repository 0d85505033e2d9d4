#pragma once

#include <glm/glm.hpp>

#include <optional>
#include <span>
#include <vector>

namespace oriel {

/// Boxes in rows, in their order, on as many pages as they need.
struct PackedPages {
    struct Place {
        size_t page = 0;
        glm::dvec2 corner{0}; ///< From that of the room.
    };

    std::vector<Place> places;
    size_t pageCount = 0;
    double fill = 0; ///< The largest share of the room's width or height that a page needs.
};

/// Nothing if a box is larger than the room. With `spreads`, the boxes share out the room that is left.
std::optional<PackedPages> packOnPages(std::span<const glm::dvec2> sizes, glm::dvec2 room, bool spreads);

} // namespace oriel
