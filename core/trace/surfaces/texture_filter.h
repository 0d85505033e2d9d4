#pragma once

#include "core/scene/model/material.h"

#include <mutex>

namespace oriel::trace {

/// From sRGB with linear alpha.
glm::vec4 linearOfTexel(glm::u8vec4 texel);

/// What a pixel covers of a texture: an ellipse, in texture coordinates.
struct TexelEllipse {
    glm::vec2 centre{0};
    glm::vec2 longAxis{0}; ///< From end to end, as is the next.
    glm::vec2 shortAxis{0};
};

/// Reads an image as OpenGL would, from any thread. Its mipmaps are made when they are first needed.
class TextureFilter {
public:
    /// The image must outlive it. A colour's red, green and blue are sRGB.
    TextureFilter(const Image& image, bool isColour) : m_image(image), m_isColour(isColour) {}

    /// Linear.
    glm::vec4 sample(const TextureUse& use, const TexelEllipse& area) const;

private:
    const Image& level(size_t index) const;
    glm::vec4 decoded(glm::u8vec4 texel) const;
    glm::vec4 bilinear(const Image& image, const TextureUse& use, glm::vec2 uv) const;

    const Image& m_image;
    bool m_isColour;
    mutable std::once_flag m_halving;
    mutable std::vector<Image> m_halves;
};

} // namespace oriel::trace
