#pragma once

#include "core/base/recent_cache.h"
#include "core/raster/passes/pass.h"

namespace oriel {

/// The depths of what the sun sees.
struct ShadowMap {
    gl::Texture depths;
    int side = 0;
    glm::dmat3 axes{1};   ///< Right, up and towards the sun, in world space.
    glm::dvec2 extent{1}; ///< World units.
    glm::dmat4 mapFromWorld{1};

    /// The uniforms of shadows.glsl.
    void apply(gl::Program& program, const Pass& pass) const;
};

/// Draws shadow maps, and keeps the latest.
class SunShadows {
public:
    /// Draws a pass's depths into the bound framebuffer.
    using DrawCasters = std::function<void(const Pass&)>;

    /// It lasts until the next call.
    const ShadowMap& mapFor(const Frame& frame, const Quality& quality, const DrawCasters& drawCasters);
    void dropOrphans();

private:
    /// What blocks the sun, which depends on the shading.
    enum class Casters { None, Opaque, All };

    struct Shade {
        Identity<Stage> stage;
        glm::dvec3 towardsSun{0};
        Casters casters = Casters::Opaque;
        bool isTrueSun = false;
        bool cutCasts = false;
        glm::dvec4 window{0}; ///< The corners of what the map covers, along its axes from the stage's middle.

        bool operator==(const Shade&) const = default;
    };

    struct Key {
        Shade shade;
        bool isSmooth = false; ///< Textures that cut holes are then filtered more finely.
        bool isDraft = false;

        bool operator==(const Key&) const = default;
    };

    RecentCache<Key, ShadowMap> m_maps{3};
};

} // namespace oriel
