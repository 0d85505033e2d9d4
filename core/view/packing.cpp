#include "core/view/packing.h"

namespace oriel {

glm::ivec2 packingFactor(StereoMode mode) {
    return {mode == StereoMode::SideBySide || mode == StereoMode::CrossEye ? 2 : 1,
            mode == StereoMode::TopBottom ? 2 : 1};
}

std::vector<Pane> panesOf(const Stereo& stereo, glm::ivec2 eyeSize) {
    const PixelRect whole{{0, 0}, eyeSize * packingFactor(stereo.mode)};
    const EyePlace left = stereo.swapEyes ? rightEye : leftEye;
    const EyePlace right = stereo.swapEyes ? leftEye : rightEye;
    const auto halves = [&](int axis, EyePlace first, EyePlace second) {
        return std::vector<Pane>{{whole.half(axis, 0), {first}}, {whole.half(axis, 1), {second}}};
    };
    switch (stereo.mode) {
    case StereoMode::Off:
        return {{whole, {middleEye}}};
    case StereoMode::Left:
        return {{whole, {left}}};
    case StereoMode::Right:
        return {{whole, {right}}};
    case StereoMode::SideBySide:
    case StereoMode::HalfSideBySide:
        return halves(0, left, right);
    case StereoMode::CrossEye:
        return halves(0, right, left);
    case StereoMode::TopBottom:
    case StereoMode::HalfTopBottom:
        return halves(1, left, right);
    case StereoMode::QuadBuffer:
        return {{whole, {left}}, {whole, {right}}};
    case StereoMode::Anaglyph: {
        const AnaglyphMatrices filters = anaglyphMatrices(stereo.glasses, stereo.method);
        return {{whole, {left, right}, {.filters = {filters.left, filters.right}}}};
    }
    default:
        return {
            {whole, {left, right}, {.turns = {stereo.mode != StereoMode::Rows, stereo.mode != StereoMode::Columns}}}};
    }
}

} // namespace oriel
