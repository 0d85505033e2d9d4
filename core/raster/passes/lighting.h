#pragma once

#include "core/base/recent_cache.h"
#include "core/raster/passes/pass.h"
#include "core/raster/passes/raking_shadow.h"
#include "core/render/environment.h"
#include "core/render/lights.h"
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
    const std::shared_ptr<const Environment>& environment() const { return m_environment; }
    bool hasBackdropMap() const { return !m_environment->map.texels.empty(); }
    void applyBackdrop(gl::Program& program, const Pass& pass) const;
    const RakingShadow& rakingShadow() const { return m_rakingShadow; }

    void dropOrphans();

private:
    /// What blocks the sun, which depends on the shading.
    enum class Casters { None, Opaque, All };

    struct ShadowKey {
        Identity<Stage> stage;
        glm::dvec3 towardsSun{0};
        Casters casters = Casters::Opaque;
        bool isSmooth = false; ///< Textures that cut holes are then filtered more finely.
        bool isDraft = false;

        bool operator==(const ShadowKey&) const = default;
    };

    struct ShadowMap {
        gl::Texture depths;
        int side = 0;
        double width = 1; ///< World units.
        glm::dmat4 mapFromWorld{1};
    };

    void uploadEnvironment(std::shared_ptr<const Environment> environment);
    const ShadowMap& shadowFor(const Frame& frame, const Quality& quality,
                               const std::function<void(const Pass&)>& drawCasters);
    static ShadowMap drawShadow(const Frame& frame, const Quality& quality,
                                const std::function<void(const Pass&)>& drawCasters);
    void uploadField(const std::shared_ptr<const Stage>& stage);
    void applyLamps(gl::Program& program, const Pass& pass) const;

    std::shared_ptr<const Environment> m_environment;
    gl::Texture m_radiance;
    gl::Texture m_backdrop;

    RecentCache<ShadowKey, ShadowMap> m_shadows{3};
    const ShadowMap* m_shadow = nullptr; ///< Null without a sun.
    glm::dvec3 m_towardsSun{0};
    std::vector<Lamp> m_lamps;
    RakingShadow m_rakingShadow;

    std::weak_ptr<const Stage> m_fieldStage;
    DistanceField m_fieldShape; ///< Without its distances.
    gl::Texture m_field;

    bool m_hasField = false;
    bool m_occludes = false;
};

} // namespace oriel
