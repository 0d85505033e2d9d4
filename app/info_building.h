#pragma once

#include "core/params/field_json.h"
#include "core/scene/stage/stage.h"

/// What `oriel info` says of buildings, places and properties.
namespace oriel {

/// The keys `storeys`, `rooms`, `coordinateSystem` and `place`.
Json describeBuilding(const Stage& stage);

/// Each node that has a class, an id or properties.
Json describeParts(const Scenes& scenes);
void printParts(const Json& parts);

} // namespace oriel
