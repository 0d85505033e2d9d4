#pragma once

#include "core/import/formats/fbx/hierarchy.h"

namespace oriel::fbx {

/// `attribute` is one of the placed model's.
void addCamera(const Placed& placed, const Object& attribute, const Hierarchy& hierarchy, Reading& reading);
void addLight(const Placed& placed, const Object& attribute, const Hierarchy& hierarchy, Reading& reading);

} // namespace oriel::fbx
