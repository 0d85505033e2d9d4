#pragma once

#include "core/base/error.h"

#include <cstddef>
#include <string>

/// What a model may hold. docs/formats.md states the same figures.
namespace oriel::limits {

constexpr size_t primitives = 500'000'000; ///< Triangles, points or vertices in one mesh.
constexpr size_t nodes = 2'000'000;
constexpr size_t nesting = 1000;
constexpr size_t textureSide = 32768;
constexpr size_t texturePixels = size_t(16384) * 16384;

inline void check(size_t count, size_t most, const std::string& what) {
    if (count > most)
        throw Error("it has " + std::to_string(count) + " " + what + ", and the limit is " + std::to_string(most));
}

} // namespace oriel::limits
