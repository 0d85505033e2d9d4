#include "core/scene/model/animation.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace oriel {

glm::dmat4 Pose::matrix() const {
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(glm::normalize(rotation)), scale);
}

std::vector<double> Channel::valueAt(double time) const {
    const auto after = size_t(std::upper_bound(times.begin(), times.end(), time) - times.begin());
    const size_t from = after > 0 ? after - 1 : 0;
    const size_t to = std::min(after, times.size() - 1);
    const double span = double(times[to]) - times[from];
    const double t = span > 0 && interpolation != Interpolation::Step ? (time - times[from]) / span : 0;
    const size_t count = width();

    if (property == Animated::Rotation && interpolation == Interpolation::Linear) {
        const auto turn = [&](size_t key) {
            return glm::dquat(values[4 * key + 3], values[4 * key], values[4 * key + 1], values[4 * key + 2]);
        };
        const glm::dquat mixed = glm::slerp(turn(from), turn(to), t);
        return {mixed.x, mixed.y, mixed.z, mixed.w};
    }
    std::vector<double> result(count);
    for (size_t part = 0; part < count; ++part) {
        const auto row = [&](size_t index) { return double(values[index * count + part]); };
        if (interpolation == Interpolation::Cubic)
            result[part] = glm::mix(row(3 * from + 1), row(3 * to + 1), t * t * (3 - 2 * t)) +
                           span * t * (1 - t) * ((1 - t) * row(3 * from + 2) - t * row(3 * to));
        else
            result[part] = glm::mix(row(from), row(to), t);
    }
    return result;
}

} // namespace oriel
