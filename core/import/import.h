#pragma once

#include "core/base/progress.h"
#include "core/scene/model/scene.h"

#include <filesystem>

namespace oriel {

struct ImportOptions {
    std::vector<std::filesystem::path> textureFolders; ///< Searched, with their subfolders, for textures gone astray.
    Progress progress = {};
};

/// Reads a model in a program of its own, so that no file can crash, hang or exhaust the caller.
/// Throws FileError or Cancelled.
std::shared_ptr<const Scene> importModel(const std::filesystem::path& file, const ImportOptions& options = {});

/// In lower case and without dots.
Texts modelExtensions();

/// A colonnaded courtyard, made to be seen in panoramas and in stereo.
std::shared_ptr<const Scene> demoScene();

} // namespace oriel
