#pragma once

#include "core/camera/stereo.h"
#include "core/view/pixel_rect.h"

#include <vector>

/// How the eyes' pictures make up the one that is shown or saved.
namespace oriel {

/// Where an eye stands, in halves of the separation from the middle. A view may have any number of them.
using EyePlace = double;
constexpr EyePlace leftEye = -1;
constexpr EyePlace middleEye = 0;
constexpr EyePlace rightEye = 1;

/// How several eyes share one pane: summed through filters where there are any, and else taking turns.
struct EyeMix {
    std::vector<glm::mat3> filters = {}; ///< One for each eye, in linear light.
    glm::ivec2 turns{0};                 ///< Pixel (x, y) shows eye dot(turns, (x, y)), modulo their number.
    double lensWidth = 0;  ///< Pixels. Above 0, the eyes lie in strips behind the lenses of a lenticular sheet.
    double lensMiddle = 0; ///< Where one of those is centred.
};

/// A part of the packed picture, filled from one eye or mixed from several.
struct Pane {
    PixelRect area;
    std::vector<EyePlace> eyes;
    EyeMix mix = {};
};

/// How many eye-sized pictures lie across and down.
glm::ivec2 packingFactor(StereoMode mode);
inline bool isInterleaved(StereoMode mode) {
    return mode == StereoMode::Rows || mode == StereoMode::Columns || mode == StereoMode::Checkerboard;
}
/// Those of a light field, from the leftmost; its separation spans the whole cone.
std::vector<EyePlace> eyesOfLightField(const Stereo& stereo);

/// A quilt's `eyeSize` is that of all its views together, as they need not divide it evenly.
/// Quad-buffered stereo has two panes in the same place, one for each buffer.
std::vector<Pane> panesOf(const Stereo& stereo, glm::ivec2 eyeSize);

} // namespace oriel
