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

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace oriel
