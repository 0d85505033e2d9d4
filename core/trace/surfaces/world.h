#pragma once

#include "core/render/ground.h"
#include "core/trace/surfaces/materials.h"

namespace oriel::trace {

/// What a ray of light meets.
struct Arrival {
    glm::vec3 through{1};     ///< What the panes on its way let by.
    std::optional<Spot> spot; ///< Nothing for the sky.
    Matt matt;
};

/// A frame's surfaces: the stage's, less what sections take away, and the ground. Both sides of each stop light.
class World {
public:
    World(std::shared_ptr<const Geometry> geometry, const Frame& frame);

    const Geometry& geometry() const { return *m_geometry; }
    const Materials& materials() const { return m_materials; }
    glm::vec3 up() const { return m_up; }
    /// Whether the ground is only there to show the model's shadow, and is neither seen nor in the light's way.
    bool hasUnseenGround() const { return m_groundHeight && !m_isGroundReal; }

    /// The part of a ray that no section removes.
    RaySpan kept(RaySpan ray) const;
    /// From above.
    std::optional<Spot> groundAlong(const RaySpan& ray) const;
    /// The first of any kind, the ground included.
    std::optional<Spot> nearestAlong(const RaySpan& ray) const;
    /// Whether nothing solid lies between two points.
    bool isOpenBetween(glm::vec3 from, glm::vec3 to) const;

    /// Light goes straight through glass. `spread` is the radians that the ray stands for.
    Arrival follow(const RaySpan& ray, float spread) const;
    /// With `isWhole`, what sections take away is in the way too.
    glm::vec3 transmittance(const RaySpan& ray, bool isWhole = false) const;

private:
    void passSheer(RaySpan ray, float spread, Arrival& arrival) const;

    std::shared_ptr<const Geometry> m_geometry;
    Materials m_materials;
    glm::vec3 m_up;
    std::optional<float> m_groundHeight;
    bool m_isGroundReal = false;
    std::vector<glm::vec4> m_keptSides;
};

} // namespace oriel::trace
