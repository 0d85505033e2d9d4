#pragma once

#include "core/import/images.h"

#include <optional>
#include <vector>

namespace oriel::pictures {

/// Throws Error for a picture that is empty or past the limits.
glm::ivec2 checkedSize(glm::i64vec2 size);

/// The pixels of a picture while it is decoded.
class Canvas {
public:
    /// `linear` is given if the values that will be put are linear. Throws Error as checkedSize does.
    explicit Canvas(glm::i64vec2 wanted, std::optional<LinearAs> linear = {});

    const glm::ivec2 size;

    glm::u8vec4* row(size_t y) { return &m_pixels[y * size_t(size.x)]; }
    /// Values are cut off at the ends of their range.
    glm::u8vec4 bytesOf(glm::vec4 straight) const;
    void flip(bool across, bool down);
    DecodedImage finish() { return {{size, std::move(m_pixels)}, m_linear.has_value()}; }

private:
    std::optional<LinearAs> m_linear;
    std::vector<glm::u8vec4> m_pixels;
};

inline glm::vec4 unpremultiplied(glm::vec4 pixel) {
    return pixel.a > 0 && pixel.a < 1 ? glm::vec4(glm::vec3(pixel) / pixel.a, pixel.a) : pixel;
}

} // namespace oriel::pictures
