#pragma once

#include "core/scene/model/scene.h"

namespace oriel {

/// For a scene that would draw nothing, or nothing but black: what it does, and why.
std::optional<std::string> blankSceneWarning(const Scene& scene);

} // namespace oriel
