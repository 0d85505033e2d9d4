#pragma once

#include "core/scene/model/radiance_map.h"
#include "core/scene/model/scene.h"

namespace oriel {

/// Throws Error unless every index is in range and every placement is finite.
void validate(const Scene& scene);
/// Throws Error unless it has all its texels.
void validate(const RadianceMap& map);

} // namespace oriel
