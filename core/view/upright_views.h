#pragma once

#include "core/scene/stage/stage.h"
#include "core/view/saved_view.h"

/// A building's elevations and sections, as annotated line drawings that keep their own cuts.
namespace oriel {

/// Looks square at an upright cut. It is called Section A, or by the next letter that none of `others` has.
NamedView sectionView(const Section& cut, UpAxis upAxis, std::span<const NamedView> others);

/// An elevation of each of the four fronts, named by the compass, and a section through the middle in each direction.
/// They follow the walls of a turned building.
std::vector<NamedView> elevationsAndSections(const Stage& stage, const Look& look);

} // namespace oriel
