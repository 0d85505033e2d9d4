#pragma once

#include "core/base/file_bytes.h"
#include "core/scene/model/scene.h"

#include <functional>

/// A scene as flat bytes, for passing between two processes of the same program.
namespace oriel {

/// Frees the scene's large arrays as it goes.
void writeScene(Scene scene, const std::function<void(std::string_view)>& append);
/// The scene's arrays point into `bytes`. Throws Error.
Scene sceneFrom(const Bytes& bytes);

} // namespace oriel
