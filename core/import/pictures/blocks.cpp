#include "core/import/pictures/blocks.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace oriel::pictures {
namespace {

uint64_t blockBits(const uint8_t* bytes) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes, sizeof bits);
    return bits;
}

/// Two colours of 5, 6 and 5 bits, then 2 bits for each texel. Only BC1 has the mode with a clear texel.
Block colourBlock(const uint8_t* bytes, bool mayBeClear) {
    const uint64_t bits = blockBits(bytes);
    const auto widened = [](uint64_t packed) {
        return glm::vec4(packed >> 11 & 31, packed >> 5 & 63, packed & 31, 1) * 255.0F / glm::vec4(31, 63, 31, 1);
    };
    const glm::vec4 first = widened(bits);
    const glm::vec4 second = widened(bits >> 16);
    const auto mixed = [&](float share) { return glm::u8vec4(glm::round(glm::mix(first, second, share))); };
    const bool hasClear = mayBeClear && uint16_t(bits) <= uint16_t(bits >> 16);
    const std::array palette = {mixed(0), mixed(1), mixed(hasClear ? 0.5F : 1.0F / 3),
                                hasClear ? glm::u8vec4(0) : mixed(2.0F / 3)};
    Block block;
    for (size_t texel = 0; texel < block.size(); ++texel)
        block[texel] = palette[bits >> (32 + 2 * texel) & 3];
    return block;
}

/// Two values, then 3 bits for each texel.
Block greyBlock(const uint8_t* bytes, bool isSigned) {
    const auto valueOf = [&](uint8_t byte) { return isSigned ? int(int8_t(byte)) : int(byte); };
    const auto scaled = [&](uint8_t byte) {
        return isSigned ? float(std::max(valueOf(byte), -127) + 127) * 255 / 254 : float(byte);
    };
    const size_t steps = valueOf(bytes[0]) > valueOf(bytes[1]) ? 7 : 5;
    std::array<float, 8> palette = {scaled(bytes[0]), scaled(bytes[1]), 0, 0, 0, 0, 0, 255};
    for (size_t step = 1; step < steps; ++step)
        palette[step + 1] = glm::mix(palette[0], palette[1], float(step) / float(steps));
    const uint64_t bits = blockBits(bytes);
    Block block;
    for (size_t texel = 0; texel < block.size(); ++texel)
        block[texel] = {glm::u8vec3(uint8_t(std::lround(palette[bits >> (16 + 3 * texel) & 7]))), 255};
    return block;
}

Block normalBlock(const uint8_t* bytes, bool isSigned) {
    Block block = greyBlock(bytes, isSigned);
    const Block green = greyBlock(bytes + 8, isSigned);
    for (size_t texel = 0; texel < block.size(); ++texel)
        block[texel] = glm::round(withNormalZ(glm::vec2(block[texel].r, green[texel].r) / 255.0F) * 255.0F);
    return block;
}

} // namespace

glm::vec4 withNormalZ(glm::vec2 xy) {
    const glm::vec2 lean = 2.0F * xy - 1.0F;
    return {xy, (1 + std::sqrt(std::max(1 - glm::dot(lean, lean), 0.0F))) / 2, 1};
}

Block bc1Block(const uint8_t* bytes) {
    return colourBlock(bytes, true);
}

Block bc2Block(const uint8_t* bytes) {
    Block block = colourBlock(bytes + 8, false);
    const uint64_t alphas = blockBits(bytes);
    for (size_t texel = 0; texel < block.size(); ++texel)
        block[texel].a = uint8_t(17 * (alphas >> (4 * texel) & 15));
    return block;
}

Block bc3Block(const uint8_t* bytes) {
    Block block = colourBlock(bytes + 8, false);
    const Block alphas = greyBlock(bytes, false);
    for (size_t texel = 0; texel < block.size(); ++texel)
        block[texel].a = alphas[texel].r;
    return block;
}

Block bc4Block(const uint8_t* bytes) {
    return greyBlock(bytes, false);
}

Block signedBc4Block(const uint8_t* bytes) {
    return greyBlock(bytes, true);
}

Block bc5Block(const uint8_t* bytes) {
    return normalBlock(bytes, false);
}

Block signedBc5Block(const uint8_t* bytes) {
    return normalBlock(bytes, true);
}

} // namespace oriel::pictures
