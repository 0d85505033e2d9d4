#pragma once

#include "core/drawing/maps/map_relief.h"

/// The layers of a map. Lettering that comes first keeps its place.
namespace oriel {

void drawCoordinateGrid(MapPage& page);
/// At pins, and at both ends of height marks.
void drawMarkedHeights(MapPage& page, const Marks& marks);
void drawContours(MapPage& page, const MapRelief& relief);
/// On tops, in hollows, and at even steps between them.
void drawAutomaticHeights(MapPage& page, const MapRelief& relief);
/// Under a section, with a scale of heights and the coordinates of its ends.
void drawSectionDatum(MapPage& page);

} // namespace oriel
