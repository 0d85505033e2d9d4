#pragma once

#include "core/drawing/maps/contours.h"
#include "core/drawing/maps/map_page.h"

#include <memory>

namespace oriel {

/// The heights under a plan, on the map's axes, finely enough for its paper.
struct MapRelief {
    static constexpr double mostContours = 2000; ///< Between the lowest and the highest place.

    HeightGrid grid;
    double interval = 0;                ///< 0 if there are no contours.
    std::vector<Contour> contours = {}; ///< Simplified.
    bool isTooFine = false;             ///< The interval that was asked for gives too many.

    /// The last few are remembered, and serve again while a view is moved a little.
    static std::shared_ptr<const MapRelief> of(const MapPage& page);
};

} // namespace oriel
