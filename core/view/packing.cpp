#include "core/view/packing.h"

namespace oriel {

glm::ivec2 packingFactor(StereoMode mode) {
    return {mode == StereoMode::SideBySide || mode == StereoMode::CrossEye ? 2 : 1,
            mode == StereoMode::TopBottom ? 2 : 1};
}

std::vector<EyePlace> eyesOfLightField(const Stereo& stereo) {
    const double cone = glm::radians(stereo.viewCone()) * (stereo.swapEyes ? -1 : 1);
    std::vector<EyePlace> eyes(size_t(stereo.viewCount()));
    for (size_t view = 0; view < eyes.size(); ++view)
        eyes[view] = std::tan(cone * ((double(view) + 0.5) / double(eyes.size()) - 0.5)) / std::tan(std::abs(cone) / 2);
    return eyes;
}

namespace {

std::vector<Pane> panesOfQuilt(const Stereo& stereo, glm::ivec2 size) {
    const glm::ivec2 grid = stereo.lightField.quilt.grid;
    const auto edge = [&](glm::ivec2 cell) {
        return glm::ivec2(glm::round(glm::dvec2(cell) * glm::dvec2(glm::max(size, grid)) / glm::dvec2(grid)));
    };
    std::vector<Pane> panes;
    for (const EyePlace eye : eyesOfLightField(stereo)) {
        const glm::ivec2 cell(int(panes.size()) % grid.x, grid.y - 1 - int(panes.size()) / grid.x);
        panes.push_back({{edge(cell), edge(cell + 1) - edge(cell)}, {eye}});
    }
    return panes;
}

} // namespace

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
    case StereoMode::Quilt:
        return panesOfQuilt(stereo, eyeSize);
    case StereoMode::Lenticular:
        return {{whole,
                 eyesOfLightField(stereo),
                 {.lensWidth = stereo.lightField.pixelsPerLens(), .lensMiddle = whole.size.x / 2.0}}};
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
