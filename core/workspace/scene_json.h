#pragma once

#include "core/workspace/scene_file.h"

/// The content of scene files; docs/scene-files.md describes it. Paths in the JSON are relative to `folder`.
namespace oriel {

/// Of any version up to this release's. Throws Error, or the JSON library's exceptions.
SceneFile sceneFromJson(const Json& json, const std::filesystem::path& folder);
Json sceneJson(SceneFile scene, const std::filesystem::path& folder);

} // namespace oriel
