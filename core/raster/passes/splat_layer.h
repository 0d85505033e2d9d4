#pragma once

#include "core/raster/passes/pass.h"

namespace oriel {

/// The buffers in which splats are blended, apart from the picture: that holds light, and they mix as display values.
/// A pass uses their bottom-left corner.
struct SplatLayer {
    /// `precision` is the format of `colours`. It changes the framebuffer binding.
    SplatLayer(glm::ivec2 room, int sampleCount, Output output, GLenum precision);

    GLenum target() const { return samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D; }

    glm::ivec2 size;
    int samples;
    gl::Texture colours;     ///< Premultiplied.
    gl::Texture behind;      ///< A copy of the picture.
    gl::Texture solidDepths; ///< Of the nearest solid.
    gl::Texture frontDepths; ///< Of the nearest surface, solid or see-through.
    gl::Framebuffer copy;
    gl::Framebuffer againstSolids;
    gl::Framebuffer againstFront;
};

} // namespace oriel
