#pragma once

#include "core/export/job/export_options.h"
#include "core/view/frame.h"
#include "core/view/shot.h"

#include <filesystem>

namespace oriel {

/// All that is needed, beside the models, to make a picture again.
struct Recipe {
    Shot shot;
    ExportOptions options;
};

/// With GPano tags where the picture is one equirectangular view, and with the recipe if there is one.
std::string xmpPacket(const Frame& frame, std::optional<Recipe> recipe, bool isWarped);

/// An environment file or a warp mesh, stored by name alone, is looked for beside the picture, in `folders` and in the
/// working folder. Throws FileError.
Recipe recipeInPicture(const std::filesystem::path& picture, std::vector<std::filesystem::path> folders);

/// Matrices and intrinsics of each eye.
Json cameraJson(const Frame& frame);

} // namespace oriel
