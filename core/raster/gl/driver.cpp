#include "core/raster/gl/driver.h"

#include <algorithm>
#include <array>

namespace oriel::gl {
namespace {

std::string rendererName() {
    const GLubyte* name = glGetString(GL_RENDERER);
    if (!name)
        throw DriverError("the graphics driver gave no OpenGL context");
    return reinterpret_cast<const char*>(name);
}

int integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return std::max(value, 1);
}

float upperEnd(GLenum range) {
    std::array<float, 2> ends{};
    glGetFloatv(range, ends.data());
    return std::max(ends[1], 1.0F);
}

} // namespace

void checkErrors() {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        throw DriverError("the graphics driver ran out of memory; try a smaller picture, or software rendering");
    if (error == GL_CONTEXT_LOST)
        throw DriverError("the graphics driver was reset; save your work and start Oriel again");
    if (error != GL_NO_ERROR)
        throw DriverError("the graphics driver reported error " + std::to_string(error));
}

// Lines drawn with several samples are held to the range of smooth ones.
Driver::Driver()
    : name(rendererName()), isSoftware(name.starts_with("llvmpipe") || name.starts_with("softpipe")),
      mostSamples(integer(GL_MAX_SAMPLES)), longestTextureSide(integer(GL_MAX_TEXTURE_SIZE)),
      subpixelBits(integer(GL_SUBPIXEL_BITS)),
      longestBufferTexture(epoxy_has_gl_extension("GL_ARB_texture_buffer_object_rgb32")
                               ? size_t(integer(GL_MAX_TEXTURE_BUFFER_SIZE))
                               : 0),
      m_widestLine(std::min(upperEnd(GL_ALIASED_LINE_WIDTH_RANGE), upperEnd(GL_SMOOTH_LINE_WIDTH_RANGE))),
      m_widestPoint(upperEnd(GL_POINT_SIZE_RANGE)) {}

float Driver::limited(float width, float widest, const char* what) {
    if (width > widest + 0.5F)
        warn(std::string(what) + " are drawn only " + formatNumber(widest, 3) +
             " pixels wide, which is this graphics driver's limit" +
             (isSoftware ? "" : "; software rendering draws wider ones"));
    return std::min(width, widest);
}

void Driver::setLineWidth(float width) {
    glLineWidth(limited(std::max(width, 1.0F), m_widestLine, "lines"));
}

float Driver::usablePointSize(float width) {
    return limited(width, m_widestPoint, "points");
}

void Driver::warn(const std::string& warning) {
    if (std::ranges::count(m_warnings, warning) == 0)
        m_warnings.push_back(warning);
}

} // namespace oriel::gl
