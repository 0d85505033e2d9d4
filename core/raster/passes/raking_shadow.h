#pragma once

#include "core/base/recent_cache.h"
#include "core/raster/passes/pass.h"

namespace oriel {

/// Towards the light of raking shading or of radiance scaling, in world space.
glm::dvec3 towardsReliefLight(const Frame& frame);

/// A map of a shadow pass's depths, to be compared with.
gl::Texture drawShadowDepths(const Pass& pass, const std::function<void(const Pass&)>& drawCasters);

/// The shadow map of the raking light. It fits the model closely in each direction, so a tablet that is lit from the
/// side has all its rows across its thickness.
class RakingShadow {
public:
    /// `drawCasters` draws a pass's depths into the bound framebuffer.
    void prepare(const Frame& frame, const Quality& quality, const std::function<void(const Pass&)>& drawCasters);
    /// Whether the last frame has such shadows.
    bool isOn() const { return m_map != nullptr; }
    /// The uniforms of relief.glsl.
    void apply(gl::Program& program, const Pass& pass) const;
    void dropOrphans();

private:
    struct Key {
        Identity<Stage> stage;
        glm::dvec3 towardsLight{0};
        glm::dvec3 cameraBack{0};
        bool isDraft = false;

        bool operator==(const Key&) const = default;
    };

    struct Map {
        gl::Texture depths;
        glm::dmat4 mapFromWorld{1};
        std::array<glm::dvec3, 2> texelSides{};
    };

    static Map draw(const Key& key, const Frame& frame, const Quality& quality,
                    const std::function<void(const Pass&)>& drawCasters);

    RecentCache<Key, Map> m_maps{2};
    const Map* m_map = nullptr;
};

} // namespace oriel
