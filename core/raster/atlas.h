#pragma once

#include "core/view/plan/plan.h"

namespace oriel {

/// Patches side by side in one framebuffer. Changing framebuffers makes a driver wait, so thousands of narrow stereo
/// slices are drawn an atlas at a time.
struct Atlas {
    struct Place {
        const Patch* patch;
        glm::ivec2 corner; ///< Even, which keeps the rasteriser's 2 × 2 blocks in step.
    };

    glm::ivec2 size{0};
    std::vector<Place> places;
};

/// Atlases of at most `room` texels; a larger patch gets an atlas of its own.
std::vector<Atlas> packIntoAtlases(const std::vector<Patch>& patches, glm::ivec2 room);

} // namespace oriel
