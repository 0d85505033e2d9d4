#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace oriel {

/// The place of a grid's cell along Morton's curve; each coordinate has 21 bits. Without its last three bits, it is
/// the key of the cell of twice the side that holds this one.
inline uint64_t zOrderKey(glm::uvec3 cell) {
    const auto withTwoZerosAfterEachBit = [](uint64_t bits) {
        bits = (bits | bits << 32) & 0x1f00000000ffff;
        bits = (bits | bits << 16) & 0x1f0000ff0000ff;
        bits = (bits | bits << 8) & 0x100f00f00f00f00f;
        bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
        return (bits | bits << 2) & 0x1249249249249249;
    };
    return withTwoZerosAfterEachBit(cell.x) | withTwoZerosAfterEachBit(cell.y) << 1 |
           withTwoZerosAfterEachBit(cell.z) << 2;
}

} // namespace oriel
