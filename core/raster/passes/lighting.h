#pragma once

#include "core/raster/passes/raking_shadow.h"
#include "core/raster/passes/sun_shadows.h"
#include "core/render/environment.h"
#include "core/render/ground.h"
#include "core/render/lights.h"
#include "core/scene/query/distance_field.h"

namespace oriel {

/// Parallel rays would all meet one spot of sky, so such a view gets the sky of a 40° lens. This is the distance from
/// which that lens sees its uncropped picture.
double backdropDistance(const Pass& pass);
/// The pass's own frustum, or else its part of that lens's.
Frustum backdropSlopes(const Pass& pass);

/// The light that falls on a stage: environment, sun, the model's lamps, and what blocks them.
class Lighting {
public:
    /// Brings all that the frame needs up to date.
    void prepare(const Frame& frame, const Quality& quality, const SunShadows::DrawCasters& drawCasters);

    /// The macros and the uniforms of lighting.glsl, as last prepared.
    std::string defines() const;
    void apply(gl::Program& program, const Pass& pass) const;
    const std::shared_ptr<const Environment>& environment() const { return m_environment; }
    const std::optional<OpenGround>& ground() const { return m_ground; }
    /// Where `--ground` catches shadows: under the middle of the stage.
    glm::dvec3 catcherCentre() const { return m_catcherCentre; }
    bool hasBackdropMap() const { return !m_environment->map.texels.empty(); }
    void applyBackdrop(gl::Program& program, const Pass& pass) const;
    const RakingShadow& rakingShadow() const { return m_rakingShadow; }

    void dropOrphans();

private:
    void uploadEnvironment(std::shared_ptr<const Environment> environment);
    void uploadField(const std::shared_ptr<const Stage>& stage);
    void applyLamps(gl::Program& program, const Pass& pass) const;

    std::shared_ptr<const Environment> m_environment;
    gl::Texture m_radiance;
    gl::Texture m_backdrop;

    std::optional<OpenGround> m_ground;
    glm::dvec3 m_catcherCentre{0};

    SunShadows m_shadows;
    const ShadowMap* m_shadow = nullptr; ///< Null without a sun.
    glm::vec3 m_sunStrength{0};
    std::vector<Lamp> m_lamps;
    RakingShadow m_rakingShadow;

    std::weak_ptr<const Stage> m_fieldStage;
    DistanceField m_fieldShape; ///< Without its distances.
    gl::Texture m_field;

    bool m_hasField = false;
    bool m_occludes = false;
};

} // namespace oriel
