#pragma once

#include "core/export/job/file_names.h"
#include "core/view/frame.h"
#include "core/view/packing.h"
#include "core/view/shot.h"

namespace oriel {

struct PlannedMap;
struct WarpMesh;

/// One picture, with its size decided.
struct Picture {
    struct Part {
        Shot shot;
        glm::ivec2 eyeSize{1};
        glm::ivec2 corner{0};
        std::string caption = {};
        std::shared_ptr<const std::vector<Frame>> meteredFrames = {}; ///< As a Frame has them.
        /// Gives the moments whose mean is the picture. Empty for a sharp one.
        std::function<std::vector<Shot>()> subframes = {};
    };

    std::vector<Part> parts; ///< Several only for a layout.
    glm::ivec2 size{1};
    PictureLabels labels = {};
    std::filesystem::path depthFile = {};       ///< Empty for none.
    std::shared_ptr<const PlannedMap> map = {}; ///< Null unless it is a map.
    /// If there is one, `size` is the projector's, and the part's is that of the picture before it is bent.
    std::shared_ptr<const WarpMesh> warp = {};

    static Picture of(Shot shot, glm::ivec2 eyeSize) {
        const glm::ivec2 size = eyeSize * packingFactor(shot.view.stereo.mode);
        return {{{std::move(shot), eyeSize}}, size};
    }
};

} // namespace oriel
