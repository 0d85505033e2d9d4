#include "core/view/packing.h"

namespace oriel {

glm::ivec2 packingFactor(StereoMode mode) {
    return {mode == StereoMode::SideBySide || mode == StereoMode::CrossEye ? 2 : 1,
            mode == StereoMode::TopBottom ? 2 : 1};
}

std::vector<Pane> panesOf(const Stereo& stereo, glm::ivec2 eyeSize) {
    const PixelRect whole{{0, 0}, eyeSize * packingFactor(stereo.mode)};
    const Side left = stereo.swapEyes ? Side::Right : Side::Left;
    const Side right = stereo.swapEyes ? Side::Left : Side::Right;
    const auto halves = [&](int axis, Side first, Side second) {
        return std::vector<Pane>{{whole.half(axis, 0), {first}}, {whole.half(axis, 1), {second}}};
    };
    switch (stereo.mode) {
    case StereoMode::Off:
        return {{whole, {Side::Middle}}};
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
    default:
        return {{whole, {left, right}}};
    }
}

} // namespace oriel
