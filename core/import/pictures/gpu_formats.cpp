// DDS and KTX2: containers for texels as graphics cards hold them. Of each, the first and largest picture is read.
#include "core/import/pictures/blocks.h"
#include "core/import/pictures/canvas.h"
#include "core/import/pictures/decoders.h"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace oriel::pictures {
namespace {

/// Compressed if it has `block`; otherwise floats if it has `floats`; otherwise whole numbers under `masks`.
struct TexelFormat {
    size_t bytes = 0; ///< Of a block, or of a texel.
    Block (*block)(const uint8_t*) = nullptr;
    std::array<uint64_t, 4> masks = {};
    size_t floats = 0;
    bool isSigned = false;
};

struct KnownFormat {
    std::vector<std::string_view> codes; ///< Four characters in a DDS file; some are Direct3D 9's numbers.
    std::vector<uint32_t> dxgi;
    std::vector<uint32_t> vulkan;
    TexelFormat format;
};

const std::vector<KnownFormat>& knownFormats() {
    constexpr uint64_t wide = 0xFFFF;
    static const std::vector<KnownFormat> formats = {
        {{"DXT1"}, {70, 71, 72}, {131, 132, 133, 134}, {8, bc1Block}},
        {{"DXT2", "DXT3"}, {73, 74, 75}, {135, 136}, {16, bc2Block}},
        {{"DXT4", "DXT5"}, {76, 77, 78}, {137, 138}, {16, bc3Block}},
        {{"ATI1", "BC4U"}, {79, 80}, {139}, {8, bc4Block}},
        {{"BC4S"}, {81}, {140}, {8, signedBc4Block}},
        {{"ATI2", "BC5U"}, {82, 83}, {141}, {16, bc5Block}},
        {{"BC5S"}, {84}, {142}, {16, signedBc5Block}},
        {{}, {97, 98, 99}, {145, 146}, {16, bc7Block}},
        {{}, {60, 61}, {9, 15}, {.bytes = 1, .masks = {0xFF}}},
        {{}, {65}, {}, {.bytes = 1, .masks = {0, 0, 0, 0xFF}}},
        {{}, {56}, {70}, {.bytes = 2, .masks = {wide}}},
        {{}, {48, 49}, {16}, {.bytes = 2, .masks = {0xFF, 0xFF00}}},
        {{}, {51}, {17}, {.bytes = 2, .masks = {0xFF, 0xFF00}, .isSigned = true}},
        {{}, {85}, {4}, {.bytes = 2, .masks = {0xF800, 0x7E0, 0x1F}}},
        {{}, {86}, {8}, {.bytes = 2, .masks = {0x7C00, 0x3E0, 0x1F, 0x8000}}},
        {{}, {115}, {}, {.bytes = 2, .masks = {0xF00, 0xF0, 0xF, 0xF000}}},
        {{}, {}, {23, 29}, {.bytes = 3, .masks = {0xFF, 0xFF00, 0xFF0000}}},
        {{}, {}, {30, 36}, {.bytes = 3, .masks = {0xFF0000, 0xFF00, 0xFF}}},
        {{}, {27, 28, 29}, {37, 43}, {.bytes = 4, .masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
        {{}, {87, 90, 91}, {44, 50}, {.bytes = 4, .masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
        {{}, {88, 92, 93}, {}, {.bytes = 4, .masks = {0xFF0000, 0xFF00, 0xFF}}},
        {{}, {24}, {64}, {.bytes = 4, .masks = {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}},
        {{}, {35}, {77}, {.bytes = 4, .masks = {wide, wide << 16}}},
        {{}, {}, {84}, {.bytes = 6, .masks = {wide, wide << 16, wide << 32}}},
        {{"$"}, {11}, {91}, {.bytes = 8, .masks = {wide, wide << 16, wide << 32, wide << 48}}},
        {{"o"}, {54}, {76}, {.bytes = 2, .floats = 1}},
        {{}, {}, {90}, {.bytes = 6, .floats = 3}},
        {{"q"}, {10}, {97}, {.bytes = 8, .floats = 4}},
        {{"r"}, {41}, {100}, {.bytes = 4, .floats = 1}},
        {{}, {6}, {106}, {.bytes = 12, .floats = 3}},
        {{"t"}, {2}, {109}, {.bytes = 16, .floats = 4}}};
    return formats;
}

template <class Key>
TexelFormat formatWith(std::vector<Key> KnownFormat::*keys, Key key, const std::string& name) {
    for (const KnownFormat& known : knownFormats())
        if (std::ranges::count(known.*keys, key) > 0)
            return known.format;
    throw notRead(name);
}

const uint8_t* bytesAt(std::string_view file, size_t offset, size_t length) {
    if (offset > file.size() || length > file.size() - offset)
        throw Error("it is cut off");
    return reinterpret_cast<const uint8_t*>(file.data()) + offset;
}

template <class Number = uint32_t>
Number numberAt(std::string_view file, size_t offset) {
    Number number{};
    std::memcpy(&number, bytesAt(file, offset, sizeof number), sizeof number);
    return number;
}

glm::vec4 floatTexel(const uint8_t* bytes, const TexelFormat& format) {
    glm::vec4 texel(1);
    if (format.bytes == format.floats * sizeof(float)) {
        std::memcpy(&texel.x, bytes, format.bytes);
    } else {
        uint64_t halves = uint64_t(glm::packHalf1x16(1)) << 48;
        std::memcpy(&halves, bytes, format.bytes);
        texel = glm::unpackHalf4x16(halves);
    }
    return format.floats == 1 ? glm::vec4(glm::vec3(texel.r), 1) : texel;
}

glm::vec4 maskedTexel(const uint8_t* bytes, const TexelFormat& format) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes, format.bytes);
    glm::vec4 texel(1);
    for (int channel = 0; channel < 4; ++channel)
        if (const uint64_t mask = format.masks[size_t(channel)]; mask != 0) {
            // Turning the sign bit over moves two's complement into the unsigned range.
            const uint64_t sign = format.isSigned ? std::bit_floor(mask) : 0;
            texel[channel] = float((bits & mask) ^ sign) / float(mask);
        }
    if (format.masks[1] == 0)
        return {glm::vec3(texel.r), texel.a};
    return format.masks[2] == 0 ? withNormalZ(glm::vec2(texel)) : texel;
}

struct StoredTexels {
    TexelFormat format;
    glm::ivec2 size;
    size_t offset;
    bool isLinear = false; ///< Floats always are.
    bool isPremultiplied = false;
    bool isOpaque = false; ///< Whatever its alpha holds.
};

DecodedImage decodeTexels(const Request& request, const StoredTexels& stored) {
    const TexelFormat& format = stored.format;
    const int side = format.block ? 4 : 1;
    const glm::ivec2 count = (stored.size + side - 1) / side;
    const uint8_t* bytes = bytesAt(request.encoded, stored.offset, size_t(count.x) * size_t(count.y) * format.bytes);
    const bool isLinear = stored.isLinear || format.floats > 0;
    Canvas canvas(stored.size, isLinear ? std::optional(request.meaning) : std::nullopt);
    const auto finished = [&](glm::vec4 texel) {
        texel.a = stored.isOpaque ? 1 : texel.a;
        return canvas.bytesOf(stored.isPremultiplied ? unpremultiplied(texel) : texel);
    };
    for (int top = 0; top < stored.size.y; top += side) {
        for (int left = 0; left < stored.size.x; left += side, bytes += format.bytes) {
            if (!format.block) {
                canvas.row(size_t(top))[left] = finished((format.floats > 0 ? floatTexel : maskedTexel)(bytes, format));
                continue;
            }
            Block block = format.block(bytes);
            if (isLinear || stored.isPremultiplied || stored.isOpaque)
                for (glm::u8vec4& texel : block)
                    texel = finished(glm::vec4(texel) / 255.0F);
            for (int y = top; y < std::min(top + side, stored.size.y); ++y)
                std::copy_n(&block[4 * size_t(y - top)], std::min(side, stored.size.x - left),
                            canvas.row(size_t(y)) + left);
        }
        report(request.progress, double(top) / stored.size.y);
    }
    return canvas.finish();
}

/// A DDS file's own description of its whole-number channels.
TexelFormat maskedDdsFormat(std::string_view file, uint32_t flags) {
    constexpr uint32_t hasAlpha = 0x3, rgb = 0x40, luminance = 0x20000, signedBump = 0x80000;
    const uint32_t bits = numberAt(file, 88);
    if ((flags & (hasAlpha | rgb | luminance | signedBump)) == 0 || bits == 0 || bits > 32 || bits % 8 != 0)
        throw notRead("a DDS format with a palette or YUV colours");
    const auto mask = [&](size_t channel, uint32_t when) {
        return flags & when ? numberAt(file, 92 + 4 * channel) : 0;
    };
    return {.bytes = bits / 8,
            .masks = {mask(0, rgb | luminance | signedBump), mask(1, rgb | signedBump), mask(2, rgb | signedBump),
                      mask(3, hasAlpha)},
            .isSigned = (flags & signedBump) != 0};
}

} // namespace

DecodedImage decodeDds(const Request& request) {
    const std::string_view file = request.encoded;
    constexpr size_t headerBytes = 128;
    constexpr uint32_t hasCode = 0x4;
    bytesAt(file, 0, headerBytes);
    const glm::ivec2 size = checkedSize({numberAt(file, 16), numberAt(file, 12)});
    const uint32_t flags = numberAt(file, 80);
    if ((flags & hasCode) == 0)
        return decodeTexels(request, {maskedDdsFormat(file, flags), size, headerBytes});
    const std::string_view code = file.substr(84, 4).substr(0, file.substr(84, 4).find('\0'));
    if (code != "DX10") {
        const std::string name = code.size() == 4 ? std::string(code) : std::to_string(numberAt(file, 84));
        return decodeTexels(request, {.format = formatWith(&KnownFormat::codes, code, "DDS format " + name),
                                      .size = size,
                                      .offset = headerBytes,
                                      .isPremultiplied = code == "DXT2" || code == "DXT4"});
    }
    const uint32_t dxgi = numberAt(file, headerBytes);
    const uint32_t alphaMode = numberAt(file, headerBytes + 16) & 7;
    const std::string name = dxgi >= 94 && dxgi <= 96 ? "BC6H" : std::to_string(dxgi);
    return decodeTexels(request, {.format = formatWith(&KnownFormat::dxgi, dxgi, "DDS format " + name),
                                  .size = size,
                                  .offset = headerBytes + 20,
                                  .isPremultiplied = alphaMode == 2,
                                  .isOpaque = alphaMode == 3});
}

DecodedImage decodeKtx2(const Request& request) {
    const std::string_view file = request.encoded;
    const uint32_t vulkan = numberAt(file, 12);
    if (vulkan == 0)
        throw notRead("KTX2 with Basis Universal compression");
    if (numberAt(file, 44) != 0)
        throw notRead("KTX2 with Zstandard or zlib compression");
    const size_t description = numberAt(file, 48);
    return decodeTexels(request,
                        {.format = formatWith(&KnownFormat::vulkan, vulkan, "KTX2 format " + std::to_string(vulkan)),
                         .size = checkedSize({numberAt(file, 20), std::max(numberAt(file, 24), 1U)}),
                         .offset = numberAt<uint64_t>(file, 80),
                         .isLinear = numberAt<uint8_t>(file, description + 14) == 1,
                         .isPremultiplied = (numberAt<uint8_t>(file, description + 15) & 1) != 0,
                         .isOpaque = vulkan == 131 || vulkan == 132}); // BC1 without alpha.
}

} // namespace oriel::pictures
