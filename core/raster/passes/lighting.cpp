#include "core/raster/passes/lighting.h"

#include "core/render/sky/physical_sky.h"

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

double backdropDistance(const Pass& pass) {
    const glm::dvec2 size = pass.wholeFrustum.max - pass.wholeFrustum.min;
    return std::min(size.x, size.y) / 2 / std::tan(glm::radians(20.0));
}

Frustum backdropSlopes(const Pass& pass) {
    const Frustum& own = pass.frustum;
    if (!own.parallel)
        return own;
    const glm::dvec2 middle = (pass.wholeFrustum.min + pass.wholeFrustum.max) / 2.0;
    return {(own.min - middle) / backdropDistance(pass) + glm::dvec2(own.shear, 0),
            (own.max - middle) / backdropDistance(pass) + glm::dvec2(own.shear, 0)};
}

void Lighting::prepare(const Frame& frame, const Quality& quality, const SunShadows::DrawCasters& drawCasters) {
    if (auto environment = Environment::of(frame); environment != m_environment)
        uploadEnvironment(std::move(environment));
    const bool isShaded =
        frame.shading == Shading::Lit || frame.shading == Shading::Clay || frame.shading == Shading::Edges;
    const auto takesLight = [&](const Instance& instance) {
        return frame.shading == Shading::Clay || !instance.material().unlit;
    };
    m_ground = groundOf(frame);
    if (const glm::dvec3 up = upVector(frame.stage->upAxis()); frame.look.ground)
        m_catcherCentre = footOf(*frame.stage) + up * (groundHeight(frame) - glm::dot(up, footOf(*frame.stage)));
    const bool showsLight =
        quality.output != Output::Depth &&
        (frame.look.ground || m_ground || (isShaded && std::ranges::any_of(frame.stage->instances(), takesLight)));
    m_lamps = lampsOf(*frame.stage, frame.look.modelLights ? mostLamps : 0);
    m_shadow = nullptr; // The cache may drop it.
    if (const auto sun = sunOf(frame); sun && showsLight && !frame.stage->bounds().empty()) {
        m_sunStrength = sun->strength;
        m_shadow = &m_shadows.mapFor(frame, quality, drawCasters);
    }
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
    } else if (const auto& sky = m_environment->sky) {
        m_backdrop = {};
        gl::bind(m_backdrop, int(TextureUnit::Backdrop));
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, ClearSky::size.x, ClearSky::size.y, 0, GL_RGB, GL_FLOAT,
                     sky->light.radiance.data());
        gl::setFilters(GL_TEXTURE_2D, GL_LINEAR, GL_LINEAR);
    }
}

void Lighting::dropOrphans() {
    m_rakingShadow.dropOrphans();
    m_shadow = nullptr;
    m_shadows.dropOrphans();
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
    bindTo(program, "radiance", m_radiance, TextureUnit::Environment, GL_TEXTURE_CUBE_MAP);
    program.set("environmentFromNear", environmentFromWorld(frame));
    program.set("radianceSide", float(m_environment->levels[0].side));
    program.setArray("irradiance", m_environment->irradiance);
    program.set("environmentStrength", environmentStrength(frame));
    if (!m_lamps.empty())
        applyLamps(program, pass);
    if (m_shadow) {
        program.set("sunStrength", m_sunStrength);
        m_shadow->apply(program, pass);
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
    const Frustum slopes = backdropSlopes(pass);
    program.set("window", glm::vec4(slopes.min, slopes.max));
    program.set("environmentFromView", environmentFromWorld(*pass.frame) * glm::mat3(pass.axes));
    program.setArray("gradient", m_environment->gradient);
    program.set("hasHorizon", m_environment->hasHorizon ? 1.0F : 0.0F);
    const double angle = pass.pixelAngle > 0 ? pass.pixelAngle : (slopes.max.y - slopes.min.y) / pass.size.y;
    program.set("backdropAngle", float(angle));
    if (hasBackdropMap() || m_environment->sky)
        bindTo(program, "backdrop", m_backdrop, TextureUnit::Backdrop, GL_TEXTURE_2D);
    if (hasBackdropMap())
        program.set("backdropLevel",
                    float(std::max(0.0, std::log2(angle * m_environment->map.size.y / glm::pi<double>()) - 0.5)));
}

} // namespace oriel
