#pragma once

#include "core/base/error.h"
#include "core/workspace/workspace.h"

namespace oriel {

struct SceneFile {
    Workspace workspace;
    int activeViewport = 0;
    std::string digest = {}; ///< Of the bytes that were read.
};

bool isSceneFile(const std::filesystem::path& file);
/// Paths come back absolute. Throws FileError.
SceneFile readSceneFile(const std::filesystem::path& file);
/// Paths are stored relative to the file, which is replaced only once the new one is whole. Returns the digest of its
/// bytes. Throws FileError.
std::string writeSceneFile(const std::filesystem::path& file, SceneFile scene);

/// Saving would discard what another program has written.
class ChangedOnDisk : public FileError {
public:
    explicit ChangedOnDisk(const std::filesystem::path& file)
        : FileError(file, "another program has changed it since it was read, so it was left as it is") {}
};

/// Throws ChangedOnDisk if the file is there, with bytes of another digest.
void checkUnchanged(const std::filesystem::path& file, const std::string& digest);

} // namespace oriel
