#pragma once

#include "core/scene/model/scene.h"

namespace oriel {

/// Of every placed instance. Scene::count does not take them for points.
size_t splatCount(const Scene& scene);

} // namespace oriel
