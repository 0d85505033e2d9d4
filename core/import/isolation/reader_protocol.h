#pragma once

#include <array>

/// Oriel starts `oriel-reader VERSION TASK [FILE [TEXTURE_FOLDER...]]`, which answers through its standard input, a
/// socket, and ends when that closes. The result lies in System V shared memory: unlike a memory file, that is not
/// bound by the limit on file sizes.
namespace oriel {

enum class ReaderTask {
    Model,           ///< Gives a Scene.
    SideFiles,       ///< Gives the Texts of Scene::sideFiles alone.
    Environment,     ///< Gives a RadianceMap.
    Extensions,      ///< Gives Texts.
    ModelForViewing, ///< Gives a Scene with its ClusterTrees, and may give glimpses before it.
};

struct ReaderMessage {
    enum class Kind { Progress, Result, Failure, Glimpse, LackOfMemory };

    Kind kind = Kind::Progress;
    double share = 0;
    int segment = -1;
    std::array<char, 2000> failure{};
};

} // namespace oriel
