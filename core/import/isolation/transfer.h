#pragma once

#include "core/import/file_bytes.h"
#include "core/scene/scene.h"

/// A scene as flat bytes, for passing between two processes of the same program.
namespace oriel {

/// Frees the scene's large arrays as it goes. Throws Error.
void writeScene(Scene scene, int descriptor);
/// The scene's arrays point into `bytes`. Throws Error.
Scene sceneFrom(const Bytes& bytes);

} // namespace oriel
