#pragma once

#include "core/trace/light/lighting_rig.h"
#include "core/trace/picture/lens.h"

namespace oriel::trace {

/// A triangle that some of a pixel's rays reach, directly or by way of mirrors and glass.
struct Glimpse {
    Spot spot;           ///< The mean of theirs.
    glm::vec3 direction; ///< Of the first of them, as it arrives.
    glm::vec3 from;      ///< Where that last changed its direction.
    float width;         ///< Of the pixel there.
    float weight;        ///< The most that it counts in any ray.
    int turns;           ///< Reflections and refractions on the way.
    bool isMirrorSeen;   ///< What it reflects exactly has rays of its own.
    int count = 0;
    std::array<glm::vec3, 4> origins = {}; ///< The first few rays' spots, lifted.
};

/// What one ray of a pixel shows that needs no shading. Colours are linear.
struct Outlook {
    glm::vec3 sky{0};
    glm::vec3 plain{0}; ///< To be shown as it is, whatever the exposure.
    float clear = 0;    ///< The share of a transparent background.
};

/// Follows a pixel's rays through all that is exact: holes, panes, mirrors and glass. It gathers the surfaces that they
/// end on, so that each is shaded once.
class Sight {
public:
    struct Share {
        size_t ray;
        size_t glimpse;
        glm::vec3 weight;
    };

    /// Both must outlive it.
    Sight(const Frame& frame, const LightingRig& rig) : m_frame(frame), m_rig(rig), m_world(rig.world) {}

    void startPixel();
    void look(const std::optional<EyeRay>& ray, Cone cone);

    const std::vector<Outlook>& outlooks() const { return m_outlooks; }
    const std::vector<Glimpse>& glimpses() const { return m_glimpses; }
    const std::vector<Share>& shares() const { return m_shares; }
    /// Whether the rays so far saw different things.
    bool holdsEdge() const;

private:
    struct Path {
        glm::vec3 weight{1};
        Cone cone;
        glm::vec3 backdrop{0};
        int turns = 0;
        /// Once it has been reflected: by what.
        std::optional<Finish> mirror = {};
    };

    void follow(const RaySpan& ray, Path path);
    std::optional<Spot> firstShown(const RayScene& scene, RaySpan ray);
    /// Returns the share that goes straight on.
    glm::vec3 meetSheer(const RaySpan& ray, const Spot& spot, const Path& path);
    void meetSolid(const RaySpan& ray, const Spot& spot, const Path& path);
    void reflect(const RaySpan& ray, const Spot& spot, const Path& path, glm::vec3 normal, glm::vec3 share);
    bool reflectLayers(const RaySpan& ray, const Spot& spot, const Path& path, const Optics& optics);
    void refract(const RaySpan& ray, const Spot& spot, Path path, const Optics& optics);
    Path turnedAt(const Spot& spot, Path path) const;
    void see(const RaySpan& ray, const Spot& spot, const Path& path, bool isMirrorSeen);
    void seeBackdrop(const Path& path);

    const Frame& m_frame;
    const LightingRig& m_rig;
    const World& m_world;
    std::vector<Outlook> m_outlooks;
    std::vector<Glimpse> m_glimpses;
    std::vector<Share> m_shares;
    std::optional<Crossing> m_unrivalled; ///< A triangle with which nothing coincides in this pixel.
    int m_turnsLeft = 0;
};

} // namespace oriel::trace
