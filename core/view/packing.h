#pragma once

#include "core/camera/stereo.h"
#include "core/view/pixel_rect.h"

#include <vector>

/// How the eyes' pictures make up the one that is shown or saved.
namespace oriel {

enum class Side { Left = -1, Middle = 0, Right = 1 };

/// A part of the packed picture, filled from one eye or mixed from two.
struct Pane {
    PixelRect area;
    std::vector<Side> eyes; ///< With two, the first goes where the left eye belongs.
};

/// How many eye-sized pictures lie across and down.
glm::ivec2 packingFactor(StereoMode mode);
inline bool isInterleaved(StereoMode mode) {
    return mode == StereoMode::Rows || mode == StereoMode::Columns || mode == StereoMode::Checkerboard;
}
std::vector<Pane> panesOf(const Stereo& stereo, glm::ivec2 eyeSize);

} // namespace oriel
