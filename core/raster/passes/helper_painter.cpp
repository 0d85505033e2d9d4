#include "core/raster/passes/helper_painter.h"

#include "core/raster/passes/coincident_faces.h"
#include "core/raster/passes/eye_dome.h"
#include "core/render/ground.h"

#include <algorithm>
#include <cmath>

namespace oriel {

gl::Program& HelperPainter::use(const Pass& pass, const std::string& defines) {
    gl::Program& program = m_programs.use("helper.vert", "helper.frag", defines + pass.defines());
    pass.apply(program);
    return program;
}

void HelperPainter::draw(const Pass& pass, GLenum mode, std::span<const glm::dvec3> worldPoints) {
    std::vector<glm::vec3> points;
    for (const glm::dvec3& point : worldPoints)
        points.push_back(pass.nearFromWorld(point));
    glBindVertexArray(m_layout.name());
    glBindBuffer(GL_ARRAY_BUFFER, m_vertices.name());
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(std::span(points).size_bytes()), points.data(), GL_STREAM_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glDrawArrays(mode, 0, GLsizei(points.size()));
}

/// It may reach beyond the range, which fits only the models.
void HelperPainter::drawSquare(const Pass& pass, glm::dvec3 centre, glm::dvec3 across, glm::dvec3 along) {
    glEnable(GL_DEPTH_CLAMP);
    draw(
        pass, GL_TRIANGLE_STRIP,
        std::array{centre - across - along, centre + across - along, centre - across + along, centre + across + along});
    glDisable(GL_DEPTH_CLAMP);
}

void HelperPainter::drawBackdrop(const Pass& pass) {
    if (m_lighting.environment()->sky) {
        drawOpenGround(pass);
        useSky(pass, false);
    } else {
        const bool isPlain = pass.frame->shading == Shading::Unlit;
        gl::Program& program =
            m_programs.use("screen.vert", "backdrop.frag",
                           std::string(m_lighting.hasBackdropMap() ? "MAP" : "") + (isPlain ? " UNLIT" : ""));
        pass.apply(program);
        m_lighting.applyBackdrop(program, pass);
    }
    glBindVertexArray(m_noVertices.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void HelperPainter::drawCuts(const Pass& pass) {
    const std::shared_ptr<const Stage>& stage = pass.frame->stage;
    if (stage->sections().empty() || (pass.quality->isDraft() && !m_cuts.find(stage)))
        return;
    m_cuts.dropOrphans();
    const std::vector<Cut>& cuts = m_cuts.get(stage, [&] {
        std::vector<Cut> all;
        for (const Section& section : stage->sections())
            all.push_back(cutThrough(*stage, section));
        return all;
    });
    use(pass, "").set("colour", pass.frame->look.cutColour.linear());
    m_driver.setLineWidth(pass.lineTexels(1.5 * pass.frame->look.lineWidth.value_or(1)));
    constexpr GLuint countBits = frontFaceBit - 1;
    for (size_t index = 0; index < cuts.size(); ++index) {
        pass.clipBySections(true, index);
        std::vector<glm::dvec3> fans;
        for (const std::vector<glm::dvec3>& loop : cuts[index].loops)
            for (size_t last = 2; last < loop.size(); ++last)
                fans.insert(fans.end(), {loop[0], loop[last - 1], loop[last]});
        // The first round counts windings in the stencil buffer; the second fills, and clears the count.
        glEnable(GL_STENCIL_TEST);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glDisable(GL_DEPTH_TEST);
        glStencilMask(countBits);
        glStencilFunc(GL_ALWAYS, 0, countBits);
        glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
        glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
        draw(pass, GL_TRIANGLES, fans);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glEnable(GL_DEPTH_TEST);
        glStencilFunc(GL_NOTEQUAL, 0, countBits);
        if (EyeDome::shinesOn(*pass.frame, *pass.quality)) {
            // Where the fill hides a cloud, it takes the cloud's mark off.
            glStencilMask(~0U);
            glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
            draw(pass, GL_TRIANGLES, fans);
            glStencilMask(countBits);
        }
        glStencilOp(GL_KEEP, GL_ZERO, GL_ZERO);
        draw(pass, GL_TRIANGLES, fans);
        glStencilMask(~0U);
        glDisable(GL_STENCIL_TEST);
        draw(pass, GL_LINES, cuts[index].lines);
    }
}

void HelperPainter::drawGround(const Pass& pass) {
    const Stage& stage = *pass.frame->stage;
    const glm::dmat3 level = worldFromLevel(stage.upAxis());
    const glm::dvec3 centre = m_lighting.catcherCentre();
    if (m_lighting.ground() || glm::dot(pass.eye - centre, level[1]) <= 0)
        return;
    gl::Program& program = use(pass, "GROUND" + m_lighting.defines());
    m_lighting.apply(program, pass);
    program.set("groundNormal", glm::vec3(level[1]));
    program.set("disc", glm::vec4(pass.nearFromWorld(centre), 2));
    drawSquare(pass, centre, level[0] * 2.0 * stage.size(), level[2] * 2.0 * stage.size());
}

void HelperPainter::drawGrid(const Pass& pass) {
    const Frame& frame = *pass.frame;
    const Stage& stage = *frame.stage;
    const glm::dmat3 level = worldFromLevel(stage.upAxis());
    glm::dvec3 centre = footOf(stage);
    if (const auto& ground = m_lighting.ground())
        centre += level[1] * (ground->height - glm::dot(level[1], centre));
    glm::dmat2x3 axes(level[0], level[2]);
    // Seen edge-on, the floor gives way to a wall behind the model.
    for (const int axis : {0, 2})
        if (const double facing = glm::dot(frame.camera.placement.forward(), level[axis]);
            pass.frustum.parallel && std::abs(facing) > 0.9999) {
            centre = stage.bounds().centre() + level[axis] * facing * stage.size();
            axes = {level[2 - axis], level[1]};
        }
    const double step = gridStep(frame);
    const double radius = 1.2 * stage.size();
    gl::Program& program = use(pass, "GRID");
    // The offset wraps at the heavy lines, which keeps it small at survey coordinates.
    const glm::dvec2 offset = glm::mod(pass.eye * axes / step, 10.0);
    program.setArray("gridFromNear", std::array{glm::vec4(axes[0] * pass.unit() / step, offset.x),
                                                glm::vec4(axes[1] * pass.unit() / step, offset.y)});
    program.set("disc", glm::vec4(pass.nearFromWorld(centre), radius / pass.unit()));
    drawSquare(pass, centre, axes[0] * radius, axes[1] * radius);
}

} // namespace oriel
