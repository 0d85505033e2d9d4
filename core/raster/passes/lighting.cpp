#include "core/raster/passes/lighting.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr size_t mostLamps = 8; // As in lighting.glsl.

glm::dvec3 towardsSun(const Frame& frame) {
    const glm::dvec2 angles = frame.look.sunAngles;
    return worldFromLevel(frame.stage->upAxis()) * Angles{-angles.y, angles.x}.rotation()[2];
}

glm::mat3 environmentFromWorld(const Frame& frame) {
    const glm::dmat3 upright =
        frame.look.lightFollowsCamera ? frame.camera.placement.axes() : worldFromLevel(frame.stage->upAxis());
    return glm::transpose(upright * Angles{0, frame.look.environmentTurn}.rotation());
}

void bindTo(gl::Program& program, const char* sampler, const gl::Texture& texture, TextureUnit unit, GLenum target) {
    gl::bind(texture, int(unit), target);
    program.set(sampler, int(unit));
}

} // namespace

void Lighting::prepare(const Frame& frame, const Quality& quality,
                       const std::function<void(const Pass&)>& drawCasters) {
    if (auto environment = Environment::named(frame.look.environment.value_or("studio")); environment != m_environment)
        uploadEnvironment(std::move(environment));
    const bool isShaded =
        frame.shading == Shading::Lit || frame.shading == Shading::Clay || frame.shading == Shading::Edges;
    const auto takesLight = [&](const Instance& instance) {
        return frame.shading == Shading::Clay || !instance.material().unlit;
    };
    const bool showsLight =
        quality.output != Output::Depth &&
        (frame.look.ground || (isShaded && std::ranges::any_of(frame.stage->instances(), takesLight)));
    m_hasSun = showsLight && frame.look.sun == true;
    m_hasLamps = frame.look.modelLights && !frame.stage->lights().empty();

    if (m_hasSun)
        drawShadow(frame, quality, drawCasters);
    const bool wantsField = showsLight && (frame.look.occlusion == true || frame.look.ground);
    if (wantsField && !quality.isDraft() && m_fieldStage.lock() != frame.stage)
        uploadField(frame.stage);
    m_hasField = wantsField && m_fieldStage.lock() == frame.stage;
    m_occludes = m_hasField && frame.look.occlusion == true;
}

void Lighting::uploadEnvironment(std::shared_ptr<const Environment> environment) {
    m_environment = std::move(environment);
    m_radiance = {};
    gl::bind(m_radiance, int(TextureUnit::Environment), GL_TEXTURE_CUBE_MAP);
    int index = 0;
    for (const CubeImage& level : m_environment->levels) {
        for (size_t face = 0; face < 6; ++face)
            glTexImage2D(GLenum(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face), index, GL_R11F_G11F_B10F, level.side,
                         level.side, 0, GL_RGB, GL_FLOAT, &level.texels[face * level.texels.size() / 6]);
        glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, index++);
    }
    gl::setFilters(GL_TEXTURE_CUBE_MAP, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    if (const RadianceMap& map = m_environment->map; hasBackdropMap()) {
        gl::bind(m_backdrop, int(TextureUnit::Backdrop));
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, map.size.x, map.size.y, 0, GL_RGB, GL_FLOAT, map.texels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        gl::setFilters(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    }
}

void Lighting::drawShadow(const Frame& frame, const Quality& quality,
                          const std::function<void(const Pass&)>& drawCasters) {
    const glm::dvec3 towards = towardsSun(frame);
    const int side = quality.isDraft() ? 1024 : 3072;
    if (m_shadowStage.lock() == frame.stage && m_towardsSun == towards && m_shadowSide >= side)
        return;
    m_shadowStage.reset();
    const Stage& stage = *frame.stage;
    Pass pass{&frame, &quality, stage.bounds().centre() + towards * stage.size()};
    pass.axes =
        Placement{towards, glm::dvec3(0), std::abs(towards.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0)}.axes();
    const Box centred{-stage.bounds().size() / 2.0, stage.bounds().size() / 2.0};
    m_shadowWidth = 2.1 * std::max({centred.reach(pass.axes[0]), centred.reach(pass.axes[1]), 1e-3 * stage.size()});
    pass.frustum = {glm::dvec2(-m_shadowWidth / 2), glm::dvec2(m_shadowWidth / 2), true};
    pass.range = {0.45 * stage.size(), 1.55 * stage.size()};
    pass.size = glm::ivec2(side);
    pass.isShadow = true;

    m_shadow = gl::makeTexture(pass.size, GL_DEPTH_COMPONENT24);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, m_shadowTarget.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, m_shadow.name(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    drawCasters(pass);
    m_shadowFromWorld =
        glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(0.5)), glm::dvec3(1)) * pass.clipFromWorld();
    m_shadowStage = frame.stage;
    m_towardsSun = towards;
    m_shadowSide = side;
}

void Lighting::uploadField(const std::shared_ptr<const Stage>& stage) {
    m_fieldShape = distanceField(*stage);
    const glm::ivec3 size = m_fieldShape.size;
    gl::bind(m_field, int(TextureUnit::Field), GL_TEXTURE_3D);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R32F, size.x, size.y, size.z, 0, GL_RED, GL_FLOAT,
                 std::exchange(m_fieldShape.distances, {}).data());
    gl::setFilters(GL_TEXTURE_3D, GL_LINEAR, GL_LINEAR);
    m_fieldStage = stage;
}

std::string Lighting::defines() const {
    return std::string(m_hasSun ? " SUN" : "") + (m_hasField ? " FIELD" : "") + (m_occludes ? " OCCLUSION" : "") +
           (m_hasLamps ? " LAMPS" : "");
}

/// Formats disagree on units of light, so the lamps are scaled together to light the model's middle well.
void Lighting::applyLamps(gl::Program& program, const Pass& pass) const {
    const Stage& stage = *pass.frame->stage;
    struct Lamp {
        double strength; ///< At the model's middle.
        std::array<glm::vec4, 3> uniforms;
    };
    std::vector<Lamp> lamps;
    for (const auto& [light, worldFromLight] : stage.lights()) {
        const glm::dvec3 position(worldFromLight[3]);
        const bool isDirectional = light.kind == LightKind::Directional;
        const double scale = isDirectional ? 1 : 1 / (pass.unit() * pass.unit());
        const double distance =
            isDirectional ? 1 : std::max(glm::distance(position, stage.bounds().centre()) / pass.unit(), 0.2);
        const glm::vec2 cone =
            light.kind == LightKind::Spot ? glm::cos(glm::vec2(light.outerAngle, light.innerAngle)) : glm::vec2(-3, -2);
        const float reach = isDirectional ? -1 : (light.range > 0 ? light.range / float(pass.unit()) : 1e9F);
        lamps.push_back(
            {std::max({light.intensity.r, light.intensity.g, light.intensity.b}) * scale / (distance * distance),
             {{{pass.nearFromWorld(position), reach},
               {glm::normalize(glm::dvec3(worldFromLight[2])), cone.x},
               {light.intensity * float(scale), std::max(cone.y, cone.x + 1e-3F)}}}});
    }
    std::ranges::stable_sort(lamps, std::greater(), &Lamp::strength);
    lamps.resize(std::min(lamps.size(), mostLamps));
    const double gain = 0.7 / std::max(lamps[0].strength * std::sqrt(double(lamps.size())), 1e-30);
    std::vector<glm::vec4> uniforms;
    for (const Lamp& lamp : lamps)
        uniforms.insert(uniforms.end(),
                        {lamp.uniforms[0], lamp.uniforms[1], lamp.uniforms[2] * glm::vec4(glm::vec3(float(gain)), 1)});
    program.setArray("lamps", uniforms);
    program.set("lampCount", int(lamps.size()));
}

void Lighting::apply(gl::Program& program, const Pass& pass) const {
    const Frame& frame = *pass.frame;
    const glm::dmat4 worldFromNear = glm::scale(glm::translate(glm::dmat4(1), pass.eye), glm::dvec3(pass.unit()));
    bindTo(program, "radiance", m_radiance, TextureUnit::Environment, GL_TEXTURE_CUBE_MAP);
    program.set("environmentFromNear", environmentFromWorld(frame));
    program.set("radianceSide", float(m_environment->levels[0].side));
    program.setArray("irradiance", m_environment->irradiance);
    // The studio stands in for lights that are missing, so it steps back when there are others.
    program.set("environmentStrength", frame.look.environment == "studio" && (m_hasSun || m_hasLamps) ? 0.6F : 1.0F);
    if (m_hasLamps)
        applyLamps(program, pass);
    if (m_hasSun) {
        constexpr double blockerDistance = 0.04; // Share of the stage's size; one width serves all penumbrae.
        const double radius = std::max(std::tan(glm::radians(frame.look.sunSoftness)) * blockerDistance * pass.unit(),
                                       m_shadowWidth / m_shadowSide);
        bindTo(program, "shadow", m_shadow, TextureUnit::Shadow, GL_TEXTURE_2D);
        program.set("towardsSun", glm::vec3(m_towardsSun));
        program.set("shadowFromNear", glm::mat4(m_shadowFromWorld * worldFromNear));
        program.set("penumbra",
                    glm::vec2(radius / m_shadowWidth, (radius + m_shadowWidth / m_shadowSide) / pass.unit()));
        program.set("shadowTaps", pass.quality->isDraft() || pass.isProbe
                                      ? 1
                                      : std::clamp(int(4 * radius / m_shadowWidth * m_shadowSide), 6, 48));
    }
    if (m_hasField) {
        const DistanceField& field = m_fieldShape;
        bindTo(program, "field", m_field, TextureUnit::Field, GL_TEXTURE_3D);
        program.set("fieldFromNear",
                    glm::vec4((pass.eye - field.corner) / field.spacing + 0.5, pass.unit() / field.spacing));
        program.set("fieldCell", 1.0F / glm::vec3(field.size));
    }
}

void Lighting::applyBackdrop(gl::Program& program, const Pass& pass) const {
    // Parallel rays would all meet one spot of sky, so such a view gets the sky of a 40° lens.
    Frustum slopes = pass.frustum;
    if (slopes.parallel) {
        const Frustum& whole = pass.wholeFrustum;
        const double distance =
            std::min(whole.max.x - whole.min.x, whole.max.y - whole.min.y) / 2 / std::tan(glm::radians(20.0));
        const glm::dvec2 middle = (whole.min + whole.max) / 2.0;
        slopes = {(slopes.min - middle) / distance + glm::dvec2(slopes.shear, 0),
                  (slopes.max - middle) / distance + glm::dvec2(slopes.shear, 0)};
    }
    program.set("window", glm::vec4(slopes.min, slopes.max));
    program.set("environmentFromView", environmentFromWorld(*pass.frame) * glm::mat3(pass.axes));
    program.setArray("gradient", m_environment->gradient);
    program.set("hasHorizon", pass.frame->look.environment == "daylight" ? 1.0F : 0.0F);
    if (hasBackdropMap()) {
        bindTo(program, "backdrop", m_backdrop, TextureUnit::Backdrop, GL_TEXTURE_2D);
        const double angle = pass.pixelAngle > 0 ? pass.pixelAngle : (slopes.max.y - slopes.min.y) / pass.size.y;
        program.set("backdropLevel",
                    float(std::max(0.0, std::log2(angle * m_environment->map.size.y / glm::pi<double>()) - 0.5)));
    }
}

} // namespace oriel
