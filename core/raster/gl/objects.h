#pragma once

#include <epoxy/gl.h>
#include <glm/glm.hpp>

#include <utility>
#include <vector>

/// OpenGL objects that delete themselves. A context that shares them must be current when they are made and dropped.
namespace oriel::gl {

enum class Kind { Buffer, Texture, Sampler, Renderbuffer, Framebuffer, VertexArray };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

/// Comes into being when its name is first asked for.
template <Kind K>
class Object {
public:
    Object() = default;
    Object(Object&& other) noexcept : m_name(std::exchange(other.m_name, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(m_name, other.m_name);
        return *this;
    }
    ~Object() {
        if (m_name != 0)
            destroy(K, m_name);
    }

    GLuint name() const { return m_name != 0 ? m_name : m_name = create(K); }

private:
    mutable GLuint m_name = 0;
};

using Buffer = Object<Kind::Buffer>;
using Texture = Object<Kind::Texture>;
using Sampler = Object<Kind::Sampler>;
using Renderbuffer = Object<Kind::Renderbuffer>;
using Framebuffer = Object<Kind::Framebuffer>;
using VertexArray = Object<Kind::VertexArray>;

void bind(const Texture& texture, int unit, GLenum target = GL_TEXTURE_2D);
/// For the bound texture; also clamps it at its edges.
void setFilters(GLenum target, GLint smaller, GLint larger);
/// Bound to unit 0, with undefined content.
Texture makeTexture(glm::ivec2 size, GLenum format, GLenum target = GL_TEXTURE_2D);
/// Binds the framebuffer for drawing and reading, with this colour texture.
void drawInto(const Framebuffer& framebuffer, const Texture& texture, GLenum target = GL_TEXTURE_2D);
/// Sets both the viewport and the scissor box.
void confine(glm::ivec2 corner, glm::ivec2 size);
/// From the framebuffer that is bound for reading to the one for drawing.
void copyColours(glm::ivec2 from, glm::ivec2 to, glm::ivec2 size);
void setEnabled(GLenum capability, bool isOn);
/// Within a texel of the bound framebuffer, 0 to 1.
std::vector<glm::vec2> samplePositions();

} // namespace oriel::gl
