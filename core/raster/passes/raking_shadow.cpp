#include "core/raster/passes/raking_shadow.h"

#include "core/view/finds/relief_map.h"

namespace oriel {

glm::dvec3 towardsReliefLight(const Frame& frame) {
    const glm::dvec2 angles = glm::radians(frame.rakingLight);
    const glm::dvec3 raking(std::cos(angles.x) * std::cos(angles.y), std::sin(angles.x) * std::cos(angles.y),
                            std::sin(angles.y));
    return frame.camera.placement.axes() * (frame.shading == Shading::RadianceScaling ? radianceLight : raking);
}

void RakingShadow::prepare(const Frame& frame, const Quality& quality,
                           const std::function<void(const Pass&)>& drawCasters) {
    m_map = nullptr;
    if (frame.shading != Shading::Raking || !frame.rakingShadows || quality.output == Output::Depth ||
        frame.stage->instances().empty())
        return;
    const Key key{frame.stage, towardsReliefLight(frame), -frame.camera.placement.forward(), quality.isDraft()};
    m_map = &m_maps.get(key, [&] { return draw(key, frame, quality, drawCasters); });
}

RakingShadow::Map RakingShadow::draw(const Key& key, const Frame& frame, const Quality& quality,
                                     const std::function<void(const Pass&)>& drawCasters) {
    const Stage& stage = *frame.stage;
    Pass pass{&frame, &quality, stage.bounds().centre() + key.towardsLight * stage.size()};
    // The map's rows lie level with the picture, so it is across them that relief is told.
    const bool isHeadOn = std::abs(glm::dot(key.towardsLight, key.cameraBack)) > 0.999;
    pass.axes =
        Placement{key.towardsLight, glm::dvec3(0), isHeadOn ? frame.camera.placement.axes()[1] : key.cameraBack}.axes();
    Box seen;
    for (const glm::dvec3& point : stage.outline())
        seen.add((point - pass.eye) * pass.axes);
    const glm::dvec2 margin = 0.05 * glm::dvec2(seen.size()) + 1e-3 * stage.size();
    pass.frustum = {glm::dvec2(seen.min) - margin, glm::dvec2(seen.max) + margin, true};
    pass.range = {0.45 * stage.size(), 1.55 * stage.size()};
    pass.size = key.isDraft ? glm::ivec2(768, 1536) : glm::ivec2(3072, 4096);
    pass.isShadow = true;

    const glm::dvec2 texel = (pass.frustum.max - pass.frustum.min) / glm::dvec2(pass.size);
    return {drawShadowDepths(pass, drawCasters),
            glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(0.5)), glm::dvec3(1)) * pass.clipFromWorld(),
            {pass.axes[0] * texel.x, pass.axes[1] * texel.y}};
}

void RakingShadow::apply(gl::Program& program, const Pass& pass) const {
    const glm::dmat4 worldFromNear = glm::scale(glm::translate(glm::dmat4(1), pass.eye), glm::dvec3(pass.unit()));
    gl::bind(m_map->depths, int(TextureUnit::Shadow));
    program.set("shadow", int(TextureUnit::Shadow));
    program.set("shadowFromNear", glm::mat4(m_map->mapFromWorld * worldFromNear));
    program.set("texelWidth", glm::vec3(m_map->texelSides[0] / pass.unit()));
    program.set("texelHeight", glm::vec3(m_map->texelSides[1] / pass.unit()));
}

void RakingShadow::dropOrphans() {
    m_map = nullptr;
    m_maps.dropIf([](const Key& key) { return key.stage.isGone(); });
}

gl::Texture drawShadowDepths(const Pass& pass, const std::function<void(const Pass&)>& drawCasters) {
    gl::Texture depths = gl::makeTexture(pass.size, GL_DEPTH_COMPONENT24);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    const gl::Framebuffer target;
    glBindFramebuffer(GL_FRAMEBUFFER, target.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths.name(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    drawCasters(pass);
    return depths;
}

} // namespace oriel
