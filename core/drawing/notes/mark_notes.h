#pragma once

#include "core/drawing/notes/note_sheet.h"
#include "core/scene/marks/measuring.h"

namespace oriel {

/// Distances and heights as dimensions, and the other kinds as figures with a note. Only those that are shown, and that
/// have a point in the picture.
void addMarkNotes(const Frame& frame, const Marks& marks, const MarkStyle& style, NoteSheet& sheet);

} // namespace oriel
