#pragma once

#include "core/camera/stereo.h"
#include "core/raster/gl/program.h"

namespace oriel {

/// Turns the renderer's pictures into what is shown or saved: mixes two eyes, and undoes premultiplication.
class Composer {
public:
    enum class Target {
        Screen,       ///< sRGB, with a chequerboard behind what is see-through.
        StraightFile, ///< sRGB, with straight alpha.
        LinearFile,   ///< As rendered.
    };

    /// Stretches one picture, or two mixed, over the current viewport of a framebuffer that does no sRGB encoding.
    /// `firstPixel` is where that framebuffer's bottom-left pixel lies on the screen or in the file, from the top left.
    void draw(const Stereo& stereo, std::span<const gl::Texture> eyes, Target target, glm::ivec2 firstPixel);

private:
    gl::Programs m_programs;
    gl::VertexArray m_noVertices;
};

} // namespace oriel
