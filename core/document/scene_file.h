#pragma once

#include "core/document/workspace.h"

namespace oriel {

struct SceneFile {
    Workspace workspace;
    int activeViewport = 0;
};

bool isSceneFile(const std::filesystem::path& file);
/// Paths come back absolute. Throws FileError.
SceneFile readSceneFile(const std::filesystem::path& file);
/// Paths are stored relative to the file, which is replaced only once the new one is whole. Throws FileError.
void writeSceneFile(const std::filesystem::path& file, SceneFile scene);

} // namespace oriel
