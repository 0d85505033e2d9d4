#pragma once

#include "core/base/progress.h"
#include "core/workspace/scene_file.h"

namespace oriel {

struct Viewing;

/// Of every placed instance.
struct PrimitiveCounts {
    size_t triangles = 0;
    size_t points = 0;
    size_t splats = 0;
};

struct LoadedModel {
    /// An empty stand-in when there is a problem, so that the others keep their numbers.
    std::shared_ptr<const Scene> scene;
    std::string problem = {};
    std::optional<std::filesystem::file_time_type> fileTime = {}; ///< From before reading, during which it may change.
    PrimitiveCounts counts = {};                                  ///< Only if it was loaded for viewing.

    static LoadedModel standIn(const ModelSource& source, std::string problem);
};

using ModelLibrary = std::map<ModelSource, LoadedModel>;

/// `viewing` is given where viewports are to show it. Throws FileError or Cancelled.
LoadedModel loadModel(const ModelSource& source, const Progress& progress = {}, const Viewing* viewing = nullptr);
Scenes scenesOf(const Workspace& workspace, const ModelLibrary& library);

/// A warning for each edit, in the scene or in a saved view, whose part is gone. There are none while a model is
/// missing altogether.
Texts lostEdits(const Workspace& workspace, const Scenes& scenes);
/// `stage` has the workspace's own staging.
Texts lostEdits(const Workspace& workspace, const Stage& stage);

/// Ties references by number and marks in the world's coordinates to the models' own parts and coordinates.
void tieToModels(Workspace& workspace, const Scenes& scenes);

struct Opened : SceneFile {
    ModelLibrary library;
    std::filesystem::path sceneFile; ///< Empty when only models were opened.

    /// Of its models and their lost edits, each with its file's name. Throws FileError if a model could not be read.
    Texts checkedWarnings() const;
};

/// Opens models, or a scene file and any models to add to it. A model that a scene file names may fail, and is then
/// listed with its problem; any other failure throws Error or Cancelled.
Opened openSources(const std::vector<ModelSource>& sources, const Progress& progress = {},
                   const Viewing* viewing = nullptr);

} // namespace oriel
