#include "core/raster/passes/splat_layer.h"

namespace oriel {

SplatLayer::SplatLayer(glm::ivec2 room, int sampleCount, Output output, GLenum precision)
    : size(room), samples(sampleCount) {
    const auto allocate = [&](const gl::Texture& texture, GLenum format) {
        gl::bind(texture, int(TextureUnit::Picture), target());
        if (samples > 1)
            return glTexImage2DMultisample(target(), samples, format, size.x, size.y, GL_TRUE);
        const bool isDepth = format == GL_DEPTH24_STENCIL8;
        glTexImage2D(target(), 0, GLint(format), size.x, size.y, 0, isDepth ? GL_DEPTH_STENCIL : GL_RGBA,
                     isDepth ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE, nullptr);
        gl::setFilters(target(), GL_NEAREST, GL_NEAREST);
    };
    allocate(colours, precision);
    allocate(behind, textureFormat(output));
    gl::drawInto(copy, behind, target());
    const auto join = [&](const gl::Framebuffer& framebuffer, const gl::Texture& depths) {
        allocate(depths, GL_DEPTH24_STENCIL8);
        gl::drawInto(framebuffer, colours, target());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, target(), depths.name(), 0);
    };
    join(againstSolids, solidDepths);
    join(againstFront, frontDepths);
}

} // namespace oriel
