#pragma once

#include <glm/gtc/type_precision.hpp>

#include <array>

/// The block compressions of graphics cards, as the Khronos Data Format Specification gives them.
namespace oriel::pictures {

/// 4 × 4 texels, top row first.
using Block = std::array<glm::u8vec4, 16>;

// BC1 and BC4 take 8 bytes, and the others 16.
Block bc1Block(const uint8_t* bytes);
Block bc2Block(const uint8_t* bytes);
Block bc3Block(const uint8_t* bytes);
/// One channel, given as grey. Signed ones are moved from −1..1 to 0..255.
Block bc4Block(const uint8_t* bytes);
Block signedBc4Block(const uint8_t* bytes);
/// Two channels, taken as a normal's x and y.
Block bc5Block(const uint8_t* bytes);
Block signedBc5Block(const uint8_t* bytes);
Block bc7Block(const uint8_t* bytes);

/// With the blue that makes red and green, each 0 to 1, a unit normal.
glm::vec4 withNormalZ(glm::vec2 xy);

} // namespace oriel::pictures
