#include "core/raster/passes/eye_dome.h"

#include "core/raster/gl/driver.h"
#include "core/scene/query/clouds.h"
#include "core/scene/query/mesh_facts.h"
#include "core/view/clouds/cloud_look.h"

namespace oriel {
namespace {

/// Of the largest cloud's closed points, in the world; 0 unless they close.
double typicalPointWidth(const Frame& frame) {
    const Instance* largest = nullptr;
    for (const Instance& instance : frame.stage->instances())
        if (isCloud(*instance.mesh) && (!largest || instance.mesh->positions.size() > largest->mesh->positions.size()))
            largest = &instance;
    return largest && frame.look.closesPoints == true ? scaleOf(*largest) * pointWidthsOf(largest->mesh).typical : 0;
}

} // namespace

void EyeDome::copyDepths(const gl::Framebuffer& source, glm::ivec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, m_depthTarget.name());
    gl::bind(m_depths, int(TextureUnit::Picture), GL_TEXTURE_RECTANGLE);
    if (size.x > m_room.x || size.y > m_room.y) {
        const glm::ivec2 grown = (glm::max(size, std::exchange(m_room, glm::ivec2(0))) + 63) / 64 * 64;
        glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_DEPTH24_STENCIL8, grown.x, grown.y, 0, GL_DEPTH_STENCIL,
                     GL_UNSIGNED_INT_24_8, nullptr);
        gl::setFilters(GL_TEXTURE_RECTANGLE, GL_NEAREST, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_RECTANGLE, m_depths.name(), 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        gl::checkErrors();
        m_room = grown;
    }
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void EyeDome::shade(gl::Programs& programs, const gl::Framebuffer& target, glm::ivec2 size,
                    std::span<const PlacedPass> passes) {
    copyDepths(target, size);
    glBindFramebuffer(GL_FRAMEBUFFER, target.name());
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, cloudBit, cloudBit);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    glBindVertexArray(m_noVertices.name());

    const Pass& first = passes.front().pass;
    const Frame& frame = *first.frame;
    gl::Program& program = programs.use("screen.vert", "eye_dome.frag",
                                        first.pointAngle > 0 ? "CURVED" : (first.frustum.parallel ? "PARALLEL" : ""));
    program.set("depths", int(TextureUnit::Picture));
    const double typicalReach = 0.7 * typicalPointWidth(frame);
    for (const auto& [pass, corner] : passes) {
        const glm::dvec2 texel = (pass.frustum.max - pass.frustum.min) / glm::dvec2(pass.size);
        const double pixel = pass.pointAngle > 0 ? pass.pointAngle : std::min(texel.x, texel.y);
        const double unit = pass.frustum.parallel ? pass.unit() : 1; // Of the frustum's window.
        program.set("area", glm::vec4(corner, corner + pass.size - 1));
        program.set("window", glm::vec4(pass.frustum.min / unit, texel / unit));
        program.set("range", glm::vec2(pass.range.hither / pass.unit(), pass.range.yon / pass.unit()));
        program.set("reaches", glm::vec3(reachFor(frame.look.pointSize.value_or(1)) * pixel / unit,
                                         reachFor(pass.widestPoint) * pixel / unit, typicalReach / pass.unit()));
        program.set("up", glm::vec3(frame.camera.placement.axes()[1] * pass.axes));
        gl::confine(corner, pass.size);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}

} // namespace oriel
