#include "core/raster/passes/helper_painter.h"

#include "core/raster/passes/coincident_faces.h"
#include "core/render/sky/physical_sky.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// Takes a place in the pass's viewport, as (x, y, 1) from 0 to 1, to the point of that window at the depth `z`.
glm::dmat3 acrossWindow(const Frustum& window, double z) {
    return {{window.max.x - window.min.x, 0, 0}, {0, window.max.y - window.min.y, 0}, {window.min, z}};
}

/// The same, to the direction in level space in which the sky is seen.
glm::dmat3 skyDirectionsOf(const Pass& pass, const std::optional<OpenGround>& ground) {
    const glm::dmat3 level = worldFromLevel(pass.frame->stage->upAxis());
    glm::dmat3 directions = glm::transpose(level) * pass.axes * acrossWindow(backdropSlopes(pass), -1);
    if (!pass.frustum.parallel || !ground)
        return directions;
    if (glm::dot(level[1], pass.axes[2]) > levelSlope)
        return {glm::dvec3(0), glm::dvec3(0), {0, -1, 0}}; // Every ray meets the ground.
    // In an elevation, the horizon is the line on which the model stands.
    const glm::dvec2 middle = (pass.wholeFrustum.min + pass.wholeFrustum.max) / 2.0;
    const double middleHeight = glm::dot(level[1], pass.eye + pass.axes * glm::dvec3(middle, 0));
    directions[2].y += (middleHeight - ground->height) / backdropDistance(pass);
    return directions;
}

} // namespace

gl::Program& HelperPainter::useSky(const Pass& pass, bool isOnGround) {
    const PhysicalSky& sky = *m_lighting.environment()->sky;
    const std::optional<OpenGround>& ground = m_lighting.ground();
    const std::string defines = std::string(isOnGround ? "ON_GROUND" : "") + (ground ? m_lighting.defines() : "") +
                                (pass.frame->shading == Shading::Unlit ? " UNLIT" : "");
    gl::Program& program = m_programs.use(isOnGround ? "helper.vert" : "screen.vert", "sky.frag", defines);
    pass.apply(program);
    m_lighting.apply(program, pass);
    m_lighting.applyBackdrop(program, pass);

    const glm::dvec3 up = upVector(pass.frame->stage->upAxis());
    program.set("rayPoints", glm::mat3(pass.frustum.parallel ? pass.axes * acrossWindow(pass.frustum, 0) / pass.unit()
                                                             : pass.axes * acrossWindow(pass.frustum, -1)));
    program.set("skyDirections", glm::mat3(skyDirectionsOf(pass, ground)));
    program.set("groundPlane", glm::vec4(up, ground ? (glm::dot(up, pass.eye) - ground->height) / pass.unit() : 0));
    program.set("levelTowardsSun", sky.towardsSun);
    program.set("sunDisc", glm::vec4(sky.discRadiance(), PhysicalSky::discRadius()));
    program.set("groundUnderSky", PhysicalSky::groundColour * sky.light.skyLight);
    program.set("groundUnderSun", PhysicalSky::groundColour * sky.light.sunlight * sky.towardsSun.y);
    return program;
}

/// Only as far as it can lie between the eye and the model; the backdrop draws the rest alike.
void HelperPainter::drawOpenGround(const Pass& pass) {
    const Stage& stage = *pass.frame->stage;
    const glm::dmat3 level = worldFromLevel(stage.upAxis());
    const std::optional<OpenGround>& ground = m_lighting.ground();
    const glm::dvec3 foot = footOf(stage);
    const double fall = glm::dot(level[1], pass.axes[2]);
    if (!ground || ground->height <= glm::dot(level[1], foot) ||
        (pass.frustum.parallel ? fall <= levelSlope : glm::dot(level[1], pass.eye) <= ground->height))
        return;
    const glm::dvec3 centre = foot + level[1] * (ground->height - glm::dot(level[1], foot));
    const double reach =
        stage.size() + (pass.frustum.parallel ? std::min(glm::distance(centre, foot) / fall, 1e3 * stage.size())
                                              : glm::distance(pass.eye, centre));
    useSky(pass, true);
    glDepthMask(GL_TRUE);
    // From afar, a floor just above it must still win.
    const DepthSetback setback(m_driver, 2);
    drawSquare(pass, centre, level[0] * reach, level[2] * reach);
    glDepthMask(GL_FALSE);
}

} // namespace oriel
