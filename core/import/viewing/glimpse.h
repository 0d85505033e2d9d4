#pragma once

#include "core/scene/model/scene.h"

#include <functional>

/// A glimpse is a thin cloud of a model's vertices, to look at while the model itself is being read.
namespace oriel {

using OnGlimpse = std::function<void(Scene)>;

Scene glimpseOf(const Scene& scene);
/// `colours` counts only if there is one for each position.
Scene glimpseOf(std::span<const glm::vec3> positions, std::span<const glm::u8vec4> colours, UpAxis upAxis);

} // namespace oriel
