#pragma once

#include "core/raster/passes/pass.h"
#include "core/render/environment.h"
#include "core/scene/query/distance_field.h"

namespace oriel {

/// The light that falls on a stage: environment, sun, the model's lamps, and what blocks them.
class Lighting {
public:
    /// Brings all that the frame needs up to date. `drawCasters` draws a pass's depths into the bound framebuffer.
    void prepare(const Frame& frame, const Quality& quality, const std::function<void(const Pass&)>& drawCasters);

    /// The macros and the uniforms of lighting.glsl, as last prepared.
    std::string defines() const;
    void apply(gl::Program& program, const Pass& pass) const;
    bool hasBackdropMap() const { return !m_environment->map.texels.empty(); }
    void applyBackdrop(gl::Program& program, const Pass& pass) const;

private:
    void uploadEnvironment(std::shared_ptr<const Environment> environment);
    void drawShadow(const Frame& frame, const Quality& quality, const std::function<void(const Pass&)>& drawCasters);
    void uploadField(const std::shared_ptr<const Stage>& stage);
    void applyLamps(gl::Program& program, const Pass& pass) const;

    std::shared_ptr<const Environment> m_environment;
    gl::Texture m_radiance;
    gl::Texture m_backdrop;

    std::weak_ptr<const Stage> m_shadowStage;
    glm::dvec3 m_towardsSun{0};
    glm::dmat4 m_shadowFromWorld{1};
    double m_shadowWidth = 1; ///< World units.
    int m_shadowSide = 0;
    gl::Texture m_shadow;
    gl::Framebuffer m_shadowTarget;

    std::weak_ptr<const Stage> m_fieldStage;
    DistanceField m_fieldShape; ///< Without its distances.
    gl::Texture m_field;

    bool m_hasSun = false;
    bool m_hasField = false;
    bool m_occludes = false;
    bool m_hasLamps = false;
};

} // namespace oriel
