#pragma once

#include "core/import/formats/ifc/shell.h"
#include "core/scene/model/scene.h"

#include <optional>

namespace oriel::ifc {

/// The area and the standpoint of a space, from its body in world coordinates. Nothing if it has no floor.
std::optional<Room> roomWithin(const Shell& space);

/// Fills the scene's georeference, and adds the map conversion to its root's properties.
void readGeoreference(const StepFile& file, const Value& project, Scene& scene);

} // namespace oriel::ifc
