#pragma once

#include "core/render/quality.h"
#include "core/view/frame.h"

namespace oriel {

/// Some pixels of a picture: red, green, blue and alpha in bytes or half floats, or one float of depth.
class Tile {
public:
    Tile(glm::ivec2 size, Output output) : m_size(size), m_output(output), m_bytes(rowBytes() * size_t(size.y)) {}

    glm::ivec2 size() const { return m_size; }
    Output output() const { return m_output; }
    size_t pixelBytes() const { return hasHalfFloats(m_output) ? 8 : 4; }
    size_t rowBytes() const { return pixelBytes() * size_t(m_size.x); }

    /// Counting from the top.
    uint8_t* row(int y) { return &m_bytes[size_t(m_size.y - 1 - y) * rowBytes()]; }
    const uint8_t* row(int y) const { return &m_bytes[size_t(m_size.y - 1 - y) * rowBytes()]; }
    /// All rows, the bottom one first.
    uint8_t* data() { return m_bytes.data(); }

private:
    glm::ivec2 m_size;
    Output m_output;
    std::vector<uint8_t> m_bytes;
};

/// What every renderer does, for viewports and exports alike. Unless it is a draft, a tile depends on the arguments
/// alone, and not on what was drawn before.
class TileRenderer {
public:
    virtual ~TileRenderer() = default;

    /// `area` of one eye's picture of `size` pixels, in premultiplied colours. Throws Error or Cancelled.
    virtual Tile draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
                      const Quality& quality) = 0;
    /// Frees what belongs to scenes that are gone.
    virtual void dropOrphans() = 0;
    /// Since the last call.
    virtual Texts takeWarnings() = 0;
};

} // namespace oriel
