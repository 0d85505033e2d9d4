#include "core/import/pictures/canvas.h"

#include "core/base/colour.h"
#include "core/import/limits.h"

#include <algorithm>
#include <array>

namespace oriel::pictures {
namespace {

/// The nearest step from 0 to `last`; 0 for what is not a number.
size_t nearestStep(float share, size_t last) {
    return share > 0 ? size_t(std::min(share, 1.0F) * float(2 * last) + 1) / 2 : 0;
}

uint8_t srgbByte(float linear) {
    // A step is at most a twentieth of one of sRGB's.
    static const auto table = [] {
        std::array<uint8_t, 65536> bytes{};
        for (size_t step = 0; step < bytes.size(); ++step)
            bytes[step] = uint8_t(nearestStep(srgbFromLinear(float(step) / 65535), 255));
        return bytes;
    }();
    return table[nearestStep(linear, 65535)];
}

} // namespace

glm::ivec2 checkedSize(glm::i64vec2 size) {
    if (size.x <= 0 || size.y <= 0)
        throw Error("it has no pixels");
    limits::check(size_t(std::max(size.x, size.y)), limits::textureSide, "pixels along a side");
    limits::check(size_t(size.x * size.y), limits::texturePixels, "pixels");
    return size;
}

Canvas::Canvas(glm::i64vec2 wanted, std::optional<LinearAs> linear)
    : size(checkedSize(wanted)), m_linear(linear), m_pixels(size_t(size.x) * size_t(size.y)) {}

glm::u8vec4 Canvas::bytesOf(glm::vec4 straight) const {
    const auto byteOf = [&](float value) {
        if (m_linear == LinearAs::Colour)
            return srgbByte(value);
        return uint8_t(nearestStep(m_linear == LinearAs::SignedData ? (value + 1) / 2 : value, 255));
    };
    return {byteOf(straight.r), byteOf(straight.g), byteOf(straight.b), nearestStep(straight.a, 255)};
}

void Canvas::flip(bool across, bool down) {
    const auto height = size_t(size.y);
    for (size_t y = 0; across && y < height; ++y)
        std::reverse(row(y), row(y) + size.x);
    for (size_t y = 0; down && y < height / 2; ++y)
        std::swap_ranges(row(y), row(y) + size.x, row(height - 1 - y));
}

} // namespace oriel::pictures
