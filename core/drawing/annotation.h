#pragma once

#include "core/drawing/drawing.h"
#include "core/drawing/drawing_plane.h"
#include "core/scene/marks/measuring.h"
#include "core/view/saved_view.h"

#include <span>
#include <string>

namespace oriel {

/// A section, with the name of the view that shows it.
struct NamedSection {
    std::string name;
    Section section;

    bool operator==(const NamedSection&) const = default;
};

/// Those by which saved views are cut: their own, or the scene's where they keep none. Only parallel views that look
/// straight at a section count.
std::vector<NamedSection> namedSectionsOf(std::span<const NamedView> views, const Staging& staging, const Stage& stage);

/// What the frame's annotation choice asks for, and the marks that are shown, as dimensions and notes in black. Give
/// it no marks where they are drawn otherwise. It may reach outside the picture.
/// It cuts the stage, which takes milliseconds for a house; a viewport should keep the result until its frame changes.
Drawing annotationOf(const Frame& frame, const DrawingPlane& plane, const Marks& marks, const MarkStyle& style,
                     std::span<const NamedSection> otherCuts);

/// Millimetres of paper that annotation may need on each side of the model's own extent.
double annotationReach(const View& view);

} // namespace oriel
