#pragma once

#include "core/import/formats/ifc/relations.h"
#include "core/import/formats/ifc/units.h"
#include "core/scene/model/scene.h"

namespace oriel::ifc {

/// Its type, materials, properties and quantities, each named "Set.Name". Its own values replace those of its type.
std::vector<Property> propertiesOf(const Value& object, const Relations& relations, const Units& units);

} // namespace oriel::ifc
