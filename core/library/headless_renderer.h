#pragma once

#include "core/base/progress.h"
#include "core/scene/stage/part_references.h"
#include "core/view/shot.h"

#include <filesystem>

namespace oriel {

/// Makes pictures with no display. A program may have several; each serves one thread at a time.
class HeadlessRenderer {
public:
    /// Throws Error when OpenGL 3.3 is not available.
    HeadlessRenderer();
    /// `device` is a value of `--device`.
    explicit HeadlessRenderer(const std::string& device);
    ~HeadlessRenderer();

    /// `options` are the picture flags of `oriel render` without their dashes, such as {"size", "4096"}.
    /// Returns the files that were written. Throws Error or Cancelled.
    std::vector<std::filesystem::path> write(const Scenes& scenes, const Shot& shot, const std::string& output,
                                             const Assignments& options = {}, const Progress& progress = {});

    /// Makes a scene file's saved exports in a folder. `names` is a value of `--exports`. If one fails, the others are
    /// still made before it throws.
    std::vector<std::filesystem::path> writeSavedExports(const std::filesystem::path& sceneFile,
                                                         const std::string& names, const std::filesystem::path& folder,
                                                         const Progress& progress = {});
    /// What `oriel render` would have printed about the last of these calls.
    const Texts& warnings() const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace oriel
