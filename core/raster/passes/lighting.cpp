#include "core/raster/passes/lighting.h"

#include "core/raster/detail/draw_list.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr size_t mostLamps = 8; // As in lighting.glsl.

void bindTo(gl::Program& program, const char* sampler, const gl::Texture& texture, TextureUnit unit, GLenum target) {
    gl::bind(texture, int(unit), target);
    program.set(sampler, int(unit));
}

} // namespace

void Lighting::prepare(const Frame& frame, const Quality& quality,
                       const std::function<void(const Pass&)>& drawCasters) {
    if (auto environment = Environment::of(frame); environment != m_environment)
        uploadEnvironment(std::move(environment));
    const bool isShaded =
        frame.shading == Shading::Lit || frame.shading == Shading::Clay || frame.shading == Shading::Edges;
    const auto takesLight = [&](const Instance& instance) {
        return frame.shading == Shading::Clay || !instance.material().unlit;
    };
    const bool showsLight =
        quality.output != Output::Depth &&
        (frame.look.ground || (isShaded && std::ranges::any_of(frame.stage->instances(), takesLight)));
    m_lamps = lampsOf(*frame.stage, frame.look.modelLights ? mostLamps : 0);
    m_towardsSun = towardsSun(frame);
    m_shadow = nullptr; // The cache may drop it.
    if (showsLight && frame.look.sun == true)
        m_shadow = &shadowFor(frame, quality, drawCasters);
    m_rakingShadow.prepare(frame, quality, drawCasters);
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

const Lighting::ShadowMap& Lighting::shadowFor(const Frame& frame, const Quality& quality,
                                               const std::function<void(const Pass&)>& drawCasters) {
    const bool hasSurfaces =
        frame.shading != Shading::Wireframe && frame.shading != Shading::Profile && frame.shading != Shading::Lines;
    const Casters casters =
        showsMaterials(frame.shading) ? Casters::Opaque : (hasSurfaces ? Casters::All : Casters::None);
    const ShadowKey key{frame.stage, m_towardsSun, casters, quality.samples > 1, quality.isDraft()};
    const auto servesDraft = [&](const ShadowKey& known) {
        return known.stage == key.stage && known.towardsSun == key.towardsSun && known.casters == casters;
    };
    if (const ShadowMap* known = quality.isDraft() ? m_shadows.findIf(servesDraft) : nullptr)
        return *known;
    // Maps of another moment or another sun are seldom asked for again, and each takes 38 MB.
    m_shadows.dropIf(
        [&](const ShadowKey& known) { return known.stage.isGone() || known.towardsSun != key.towardsSun; });
    return m_shadows.get(key, [&] { return drawShadow(frame, quality, drawCasters); });
}

void Lighting::dropOrphans() {
    m_rakingShadow.dropOrphans();
    m_shadow = nullptr;
    m_shadows.dropIf([](const ShadowKey& key) { return key.stage.isGone(); });
}

Lighting::ShadowMap Lighting::drawShadow(const Frame& frame, const Quality& quality,
                                         const std::function<void(const Pass&)>& drawCasters) {
    const glm::dvec3 towards = towardsSun(frame);
    ShadowMap map{.side = quality.isDraft() ? 1024 : 3072};
    const Stage& stage = *frame.stage;
    Pass pass{&frame, &quality, stage.bounds().centre() + towards * stage.size()};
    pass.axes =
        Placement{towards, glm::dvec3(0), std::abs(towards.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0)}.axes();
    const Box centred{-stage.bounds().size() / 2.0, stage.bounds().size() / 2.0};
    map.width = 2.1 * std::max({centred.reach(pass.axes[0]), centred.reach(pass.axes[1]), 1e-3 * stage.size()});
    pass.frustum = {glm::dvec2(-map.width / 2), glm::dvec2(map.width / 2), true};
    pass.range = {0.45 * stage.size(), 1.55 * stage.size()};
    pass.size = glm::ivec2(map.side);
    pass.isShadow = true;

    map.depths = drawShadowDepths(pass, drawCasters);
    map.mapFromWorld = glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(0.5)), glm::dvec3(1)) * pass.clipFromWorld();
    return map;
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
    return std::string(m_shadow ? " SUN" : "") + (m_hasField ? " FIELD" : "") + (m_occludes ? " OCCLUSION" : "") +
           (m_lamps.empty() ? "" : " LAMPS");
}

void Lighting::applyLamps(gl::Program& program, const Pass& pass) const {
    std::vector<glm::vec4> uniforms;
    for (const Lamp& lamp : m_lamps) {
        const double reach = lamp.isDirectional ? -1 : (lamp.range > 0 ? lamp.range / pass.unit() : 1e9);
        uniforms.insert(uniforms.end(),
                        {glm::vec4(pass.nearFromWorld(lamp.position), reach), glm::vec4(lamp.back, lamp.cone.x),
                         glm::vec4(lamp.intensity, std::max(lamp.cone.y, lamp.cone.x + 1e-3F))});
    }
    program.setArray("lamps", uniforms);
    program.set("lampCount", int(m_lamps.size()));
}

void Lighting::apply(gl::Program& program, const Pass& pass) const {
    const Frame& frame = *pass.frame;
    const glm::dmat4 worldFromNear = glm::scale(glm::translate(glm::dmat4(1), pass.eye), glm::dvec3(pass.unit()));
    bindTo(program, "radiance", m_radiance, TextureUnit::Environment, GL_TEXTURE_CUBE_MAP);
    program.set("environmentFromNear", environmentFromWorld(frame));
    program.set("radianceSide", float(m_environment->levels[0].side));
    program.setArray("irradiance", m_environment->irradiance);
    // The studio stands in for lights that are missing, so it steps back when there are others.
    program.set("environmentStrength",
                frame.look.environment == "studio" && (m_shadow || !m_lamps.empty()) ? 0.6F : 1.0F);
    if (!m_lamps.empty())
        applyLamps(program, pass);
    if (m_shadow) {
        constexpr double blockerDistance = 0.04; // Share of the stage's size; one width serves all penumbrae.
        const double radius = std::max(std::tan(glm::radians(frame.look.sunSoftness)) * blockerDistance * pass.unit(),
                                       m_shadow->width / m_shadow->side);
        bindTo(program, "shadow", m_shadow->depths, TextureUnit::Shadow, GL_TEXTURE_2D);
        program.set("towardsSun", glm::vec3(m_towardsSun));
        program.set("shadowFromNear", glm::mat4(m_shadow->mapFromWorld * worldFromNear));
        program.set("penumbra",
                    glm::vec2(radius / m_shadow->width, (radius + m_shadow->width / m_shadow->side) / pass.unit()));
        program.set("shadowTaps", pass.quality->isDraft() || pass.isProbe
                                      ? 1
                                      : std::clamp(int(4 * radius / m_shadow->width * m_shadow->side), 6, 48));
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
