#include "core/camera/placement.h"

#include "core/base/error.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace oriel {

glm::dmat3 Angles::rotation() const {
    const auto about = [](double degrees, glm::dvec3 axis) { return glm::angleAxis(glm::radians(degrees), axis); };
    glm::dmat3 turn = glm::mat3_cast(about(yaw, {0, 1, 0}) * about(pitch, {1, 0, 0}) * about(roll, {0, 0, 1}));
    // Quarter turns come out exact, which keeps standard views and the numbers shown for them clean.
    for (int column = 0; column < 3; ++column)
        for (int row = 0; row < 3; ++row)
            if (double& entry = turn[column][row]; std::abs(entry - std::round(entry)) < 1e-15)
                entry = std::round(entry);
    return turn;
}

Placement Placement::fromAngles(glm::dvec3 location, Angles angles, UpAxis axis, double distance) {
    return fromAxes(location, worldFromLevel(axis) * angles.rotation(), distance);
}

Placement Placement::fromAxes(glm::dvec3 location, const glm::dmat3& axes, double distance) {
    return {location, location - axes[2] * distance, axes[1]};
}

void Placement::validate() const {
    if (!(distance() > 0))
        throw FieldError("target", "is the same point as --position, so the camera has no direction");
    if (!(glm::length(up) > 0))
        throw FieldError("up", "has no length");
    if (glm::length(glm::cross(glm::normalize(up), forward())) < 1e-9)
        throw FieldError("up", "points along the view direction; give one across it");
}

glm::dmat3 Placement::axes() const {
    const glm::dvec3 back = -forward();
    const glm::dvec3 right = glm::normalize(glm::cross(up, back));
    return {right, glm::cross(back, right), back};
}

Angles Placement::angles(UpAxis axis) const {
    const glm::dmat3 turn = glm::transpose(worldFromLevel(axis)) * axes();
    const double level = std::hypot(turn[2].x, turn[2].z);
    const double pitch = glm::degrees(std::atan2(-turn[2].y, level));
    if (level < 1e-9)
        return {pitch, glm::degrees(std::atan2(-turn[0].z, turn[0].x)), 0};
    return {pitch, glm::degrees(std::atan2(turn[2].x, turn[2].z)), glm::degrees(std::atan2(turn[0].y, turn[1].y))};
}

Placement Placement::levelled(UpAxis axis) const {
    return fromAngles(location, {.yaw = angles(axis).yaw}, axis, distance());
}

glm::dmat4 Placement::worldFromCamera() const {
    glm::dmat4 matrix(axes());
    matrix[3] = glm::dvec4(location, 1);
    return matrix;
}

glm::dmat4 Placement::cameraFromWorld() const {
    glm::dmat4 matrix(glm::transpose(axes()));
    matrix[3] = glm::dvec4(toCamera(glm::dvec3(0)), 1);
    return matrix;
}

} // namespace oriel
