#pragma once

#include "core/base/progress.h"

#include <glm/glm.hpp>

#include <functional>
#include <optional>

namespace oriel {

enum class Output {
    Display, ///< Tone mapped, in 8-bit sRGB.
    Linear,  ///< Light as it is, in half floats.
    Depth,   ///< One float, as Camera::depthOf measures it; 0 where there is nothing.
    Deep,    ///< Tone mapped, but still linear and in half floats: for files of 16 bits, and for averaging.
};

inline bool isToneMapped(Output output) {
    return output == Output::Display || output == Output::Deep;
}
inline bool hasHalfFloats(Output output) {
    return output == Output::Linear || output == Output::Deep;
}

struct Quality {
    int samples = 4;
    Output output = Output::Display;
    /// Makes it a draft: about this many primitives at most, and whatever is slow to prepare may be stale or missing.
    std::optional<size_t> draftPrimitives = {};
    glm::ivec2 tileSize{2048, 1088};
    /// Asked between draws; true makes the renderer throw Cancelled.
    std::function<bool()> shouldStop = {};
    /// Is told how much of a tile is done, by a renderer that takes long over one.
    Progress onProgress = {};
    /// A huge scan may be drawn from its ClusterTree, with cells of up to two pixels, and in a draft with larger ones.
    bool coarsensScans = false;

    bool isDraft() const { return draftPrimitives.has_value(); }
};

} // namespace oriel
