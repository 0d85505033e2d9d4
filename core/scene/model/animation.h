#pragma once

#include "core/scene/model/array.h"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <string>

namespace oriel {

/// Scales, then turns, then moves.
struct Pose {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};

    glm::dmat4 matrix() const;
};

/// A visibility of 0 hides a node and all below it, and any other shows it, in place of `Node::startsHidden`.
enum class Animated { Translation, Rotation, Scale, MorphWeights, Visibility };
enum class Interpolation { Step, Linear, Cubic };

/// The keys of one property of one node.
struct Channel {
    uint32_t node = 0;
    Animated property = Animated::Translation;
    Interpolation interpolation = Interpolation::Linear;
    Array<float> times; ///< Seconds, rising; never empty.
    /// `width()` numbers a key, rotations as x, y, z, w. Cubic keys have three of those: slope in, value, slope out.
    Array<float> values;

    size_t width() const { return values.size() / times.size() / (interpolation == Interpolation::Cubic ? 3 : 1); }
    /// Before the first key and after the last, the value stays put.
    std::vector<double> valueAt(double time) const;
};

struct Animation {
    std::string name;
    double duration = 0; ///< Seconds.
    std::vector<Channel> channels;
};

struct Joint {
    uint32_t node = 0;
    glm::dmat4 jointFromMesh{1};
};
using Skin = std::vector<Joint>;

} // namespace oriel
