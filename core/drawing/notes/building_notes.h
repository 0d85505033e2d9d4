#pragma once

#include "core/drawing/annotation.h"
#include "core/drawing/notes/building_sight.h"

/// Each adds nothing to a view that it does not suit.
namespace oriel {

// Millimetres of paper from the building's walls.
constexpr double innerStringGap = 12;
constexpr double outerStringGap = 19;

/// Overall sizes; on a plan also from opening to opening along each side, and in a section from storey to storey.
void addDimensionStrings(const BuildingSight& building, const MarkStyle& style, NoteSheet& sheet);
void addLevels(const BuildingSight& building, const MarkStyle& style, NoteSheet& sheet);
void addRoomLabels(const BuildingSight& building, const MarkStyle& style, NoteSheet& sheet);
void addDoorSwings(const BuildingSight& building, NoteSheet& sheet);
/// Each points up its stair.
void addStairArrows(const BuildingSight& building, NoteSheet& sheet);
void addSectionMarks(const BuildingSight& building, std::span<const NamedSection> cuts, NoteSheet& sheet);
void addNorthArrow(const BuildingSight& building, NoteSheet& sheet);

} // namespace oriel
