#include "core/import/formats/collada/transforms.h"

#include "core/base/error.h"
#include "core/import/formats/collada/controllers.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::collada {
namespace {

const std::map<std::string_view, size_t> stepSizes = {{"matrix", 16}, {"translate", 3}, {"rotate", 4},
                                                      {"scale", 3},   {"skew", 7},      {"lookat", 9}};

/// As in RenderMan: slides points parallel to `along`, so far that `turned` swings by the angle towards it.
glm::dmat4 skewOf(double degrees, glm::dvec3 turned, glm::dvec3 along) {
    along = glm::normalize(along);
    const glm::dvec3 across = turned - glm::dot(turned, along) * along;
    const double before = std::atan2(glm::dot(turned, along), glm::length(across));
    const double slide = std::tan(before + glm::radians(degrees)) - std::tan(before);
    if (!(glm::length(across) > 0))
        return glm::dmat4(1);
    return glm::dmat3(1) + slide * glm::outerProduct(along, glm::normalize(across));
}

glm::dmat4 matrixOfStep(const Step& step) {
    const std::vector<double>& numbers = step.numbers;
    const auto vector = [&](size_t first) {
        return glm::dvec3(numbers[first], numbers[first + 1], numbers[first + 2]);
    };
    const glm::dmat4 none(1);
    if (is(step.element, "matrix"))
        return matrixOf(numbers);
    if (is(step.element, "translate"))
        return glm::translate(none, vector(0));
    if (is(step.element, "scale"))
        return glm::scale(none, vector(0));
    if (is(step.element, "rotate"))
        return glm::length(vector(0)) > 0 ? glm::rotate(none, glm::radians(numbers[3]), vector(0)) : none;
    if (is(step.element, "skew"))
        return skewOf(numbers[0], vector(1), vector(4));
    const glm::dvec3 forward = vector(3) - vector(0);
    const bool hasAim = glm::length(glm::cross(forward, vector(6))) > 0;
    return glm::translate(none, vector(0)) *
           (hasAim ? glm::transpose(glm::lookAt(glm::dvec3(0), forward, vector(6))) : none);
}

} // namespace

bool isStep(Xml element) {
    return stepSizes.contains(element.name());
}

std::vector<Step> stepsOf(Xml node) {
    std::vector<Step> steps;
    for (const Xml child : node)
        if (isStep(child)) {
            std::vector<double> numbers = numbersIn(child);
            const size_t size = stepSizes.at(child.name());
            if (numbers.size() >= size)
                steps.push_back({child, std::move(numbers)});
            else if (!numbers.empty())
                throw Error("a <" + std::string(child.name()) + "> has " + std::to_string(numbers.size()) +
                            " numbers, not " + std::to_string(size));
        }
    return steps;
}

glm::dmat4 productOf(std::span<const Step> steps) {
    glm::dmat4 product(1);
    for (const Step& step : steps)
        product *= matrixOfStep(step);
    return product;
}

Pose poseOf(const glm::dmat4& matrix) {
    glm::dmat3 axes(matrix);
    const double handedness = glm::determinant(axes) < 0 ? -1 : 1;
    Pose pose{.translation = matrix[3]};
    for (int axis = 0; axis < 3; ++axis) {
        pose.scale[axis] = handedness * glm::length(axes[axis]);
        axes[axis] /= pose.scale[axis] == 0 ? 1 : pose.scale[axis];
    }
    for (int axis = 0; axis < 3; ++axis)
        if (pose.scale[axis] == 0)
            axes[axis] = glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
    pose.rotation = glm::normalize(glm::quat_cast(axes));
    return pose;
}

} // namespace oriel::collada
