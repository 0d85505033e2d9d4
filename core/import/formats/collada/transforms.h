#pragma once

#include "core/import/formats/collada/document.h"

namespace oriel::collada {

/// A <matrix>, <translate>, <rotate>, <scale>, <skew> or <lookat>.
struct Step {
    Xml element;
    std::vector<double> numbers;
};

bool isStep(Xml element);
/// From the parent's side inward.
std::vector<Step> stepsOf(Xml node);
glm::dmat4 productOf(std::span<const Step> steps);
/// Drops any shear.
Pose poseOf(const glm::dmat4& matrix);

} // namespace oriel::collada
