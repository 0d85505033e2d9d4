#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

/// Numbers that look random or spread evenly, and depend on their arguments alone.
namespace oriel::trace {

constexpr float pi = std::numbers::pi_v<float>;

inline uint32_t scrambled(uint32_t seed, uint32_t more) {
    uint64_t bits = (uint64_t(seed) << 32 | more) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 29) * 0xD6E8FEB86659FD93U;
    return uint32_t(bits >> 32);
}

/// From 0 up to 1.
inline float shareOf(uint32_t bits) {
    return float(bits >> 8) * 0x1p-24F;
}

/// In the unit square.
inline glm::vec2 randomPoint(uint32_t seed) {
    return {shareOf(scrambled(seed, 1)), shareOf(scrambled(seed, 2))};
}

/// One of the `count` points of a Fibonacci lattice in the unit square. Over random shifts, each is uniform.
inline glm::vec2 latticePoint(int index, int count, glm::vec2 shift) {
    const float turn = shareOf(uint32_t(index) * 0x9E3779B9U) + shift.y;
    return {std::min((float(index) + shift.x) / float(count), 0.999999F), turn >= 1 ? turn - 1 : turn};
}

/// Roberts's R2 sequence, of which any run is spread evenly.
inline glm::vec2 sequencePoint(uint32_t index) {
    return {shareOf(0x80000000U + index * 0xC13FA9A9U), shareOf(0x80000000U + index * 0x91E10DA6U)};
}

/// Keeps areas.
inline glm::vec2 onDisc(glm::vec2 square) {
    return std::sqrt(square.x) * glm::vec2(std::cos(2 * pi * square.y), std::sin(2 * pi * square.y));
}

/// Columns of unit length, square to each other; the last is the normal.
inline glm::mat3 axesAround(glm::vec3 normal) {
    const glm::vec3 across =
        glm::normalize(glm::cross(std::abs(normal.x) < 0.7F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0), normal));
    return {across, glm::cross(normal, across), normal};
}

/// Around +z, with a density of the cosine over π.
inline glm::vec3 onHemisphere(glm::vec2 square) {
    return {onDisc(square), std::sqrt(1 - square.x)};
}

inline float luminanceOf(glm::vec3 light) {
    return glm::dot(light, glm::vec3(0.2126F, 0.7152F, 0.0722F));
}

inline float peakOf(glm::vec3 values) {
    return std::max({values.x, values.y, values.z});
}

inline float squared(float value) {
    return value * value;
}

inline glm::vec3 unitOr(glm::vec3 vector, glm::vec3 otherwise) {
    const float square = glm::dot(vector, vector);
    return square > 1e-36F ? vector / std::sqrt(square) : otherwise;
}

} // namespace oriel::trace
