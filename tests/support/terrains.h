#pragma once

#include "core/scene/model/scene.h"

#include <functional>

namespace oriel::test {

/// A height for a place east and north of a terrain's south-west corner; NaN leaves a cloud's point out.
using TerrainShape = std::function<double(double, double)>;

struct Terrain {
    TerrainShape shape;
    glm::dvec2 size{10};
    double spacing = 1;
    glm::dvec2 corner{0};
    UpAxis upAxis = UpAxis::Z;

    /// In rows from the south.
    std::vector<glm::dvec3> gridPoints() const;
    /// As many, and always the same.
    std::vector<glm::dvec3> randomPoints() const;
    std::string obj() const;
    std::shared_ptr<const Scene> meshScene() const;
};

std::string xyzOf(const std::vector<glm::dvec3>& points);
/// With z up. `classes` is empty, or has a code for each point.
std::shared_ptr<const Scene> cloudSceneOf(const std::vector<glm::dvec3>& points, std::vector<float> classes = {});

} // namespace oriel::test
