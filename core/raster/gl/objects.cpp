#include "core/raster/gl/objects.h"

#include <algorithm>
#include <array>

namespace oriel::gl {

GLuint create(Kind kind) {
    const std::array makers = {glGenBuffers,       glGenTextures,     glGenSamplers,
                               glGenRenderbuffers, glGenFramebuffers, glGenVertexArrays};
    GLuint name = 0;
    makers.at(size_t(kind))(1, &name);
    return name;
}

void destroy(Kind kind, GLuint name) {
    const std::array deleters = {glDeleteBuffers,       glDeleteTextures,     glDeleteSamplers,
                                 glDeleteRenderbuffers, glDeleteFramebuffers, glDeleteVertexArrays};
    deleters.at(size_t(kind))(1, &name);
}

void bind(const Texture& texture, int unit, GLenum target) {
    glActiveTexture(GLenum(GL_TEXTURE0 + unit));
    glBindTexture(target, texture.name());
}

void setFilters(GLenum target, GLint smaller, GLint larger) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, smaller);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, larger);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target, axis, GL_CLAMP_TO_EDGE);
}

Texture makeTexture(glm::ivec2 size, GLenum format, GLenum target) {
    Texture texture;
    bind(texture, 0, target);
    const GLenum channels = format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_COMPONENT : GL_RGBA;
    glTexImage2D(target, 0, GLint(format), size.x, size.y, 0, channels, GL_UNSIGNED_BYTE, nullptr);
    setFilters(target, GL_LINEAR, GL_LINEAR);
    return texture;
}

void drawInto(const Framebuffer& framebuffer, const Texture& texture, GLenum target) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, texture.name(), 0);
}

void confine(glm::ivec2 corner, glm::ivec2 size) {
    glEnable(GL_SCISSOR_TEST);
    glViewport(corner.x, corner.y, size.x, size.y);
    glScissor(corner.x, corner.y, size.x, size.y);
}

void copyColours(glm::ivec2 from, glm::ivec2 to, glm::ivec2 size) {
    glBlitFramebuffer(from.x, from.y, from.x + size.x, from.y + size.y, to.x, to.y, to.x + size.x, to.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void setEnabled(GLenum capability, bool isOn) {
    (isOn ? glEnable : glDisable)(capability);
}

std::vector<glm::vec2> samplePositions() {
    GLint count = 0;
    glGetIntegerv(GL_SAMPLES, &count);
    std::vector<glm::vec2> positions(size_t(std::max(count, 1)), glm::vec2(0.5F));
    for (GLuint index = 0; positions.size() > 1 && index < positions.size(); ++index)
        glGetMultisamplefv(GL_SAMPLE_POSITION, index, &positions[index].x);
    return positions;
}

} // namespace oriel::gl
