#include "core/raster/composer.h"

#include <array>

namespace oriel {

void Composer::draw(const Stereo& stereo, std::span<const gl::Texture> eyes, Target target, glm::ivec2 firstPixel) {
    std::string defines = std::array{"SCREEN", "STRAIGHT", "LINEAR"}.at(size_t(target));
    if (eyes.size() > 1)
        defines += stereo.mode == StereoMode::Anaglyph ? " ANAGLYPH" : " INTERLEAVED";
    gl::Program& program = m_programs.use("screen.vert", "compose.frag", defines);
    for (int eye = int(eyes.size()) - 1; eye >= 0; --eye)
        gl::bind(eyes[size_t(eye)], eye);
    program.set("second", 1);
    const AnaglyphMatrices matrices = anaglyphMatrices(stereo.glasses, stereo.method);
    program.set("fromFirst", matrices.left);
    program.set("fromSecond", matrices.right);
    program.set("alternation",
                glm::vec4(stereo.mode != StereoMode::Rows, stereo.mode != StereoMode::Columns, firstPixel & 1));
    for (const GLenum capability : {GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE, GL_FRAMEBUFFER_SRGB})
        glDisable(capability);
    glBindVertexArray(m_noVertices.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindVertexArray(0);
}

} // namespace oriel
