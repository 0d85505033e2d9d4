#pragma once

#include "core/scene/stage/stage.h"

namespace oriel {

/// How far each point of a grid around a stage lies from the nearest opaque triangle.
struct DistanceField {
    /// Cells of room on every side of the stage; occlusion looks no farther.
    static constexpr int margin = 9;

    glm::dvec3 corner{0}; ///< World position of the first grid point.
    double spacing = 1;
    glm::ivec3 size{0};
    std::vector<float> distances; ///< In spacings; x runs fastest.
};

DistanceField distanceField(const Stage& stage);

} // namespace oriel
