#pragma once

#include "core/import/formats/collada/document.h"

/// What a <node> may hold beside geometry.
namespace oriel::collada {

/// These leave the name and the node open.
std::optional<StoredCamera> cameraOf(Xml camera);
std::optional<Light> lightOf(Xml light);
/// The custom ones of 3ds Max and Maya.
std::vector<Property> propertiesOf(Xml node);

} // namespace oriel::collada
