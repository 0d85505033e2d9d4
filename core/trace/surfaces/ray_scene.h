#pragma once

#include "core/scene/model/mesh.h"

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>

namespace oriel::trace {

constexpr float endless = std::numeric_limits<float>::infinity();

struct RaySpan {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1}; ///< Of unit length.
    float nearest = 0;
    float farthest = endless;

    glm::vec3 at(float distance) const { return origin + direction * distance; }
};

struct Crossing {
    uint32_t part = 0;
    uint32_t triangle = 0;
    float distance = 0;
    glm::vec2 weights{0}; ///< Of the triangle's second and third corner.
};

/// Triangles that rays can be cast at, from any thread. This is all that knows of Embree.
class RayScene {
public:
    struct Member {
        uint32_t part;
        const Mesh* mesh; ///< It must outlive the scene.
        glm::mat4x3 fromMesh;
    };

    /// Throws Error.
    explicit RayScene(std::span<const Member> members);
    ~RayScene();

    std::optional<Crossing> first(const RaySpan& ray) const;
    bool blocks(const RaySpan& ray) const;
    /// In no order.
    void forEachCrossing(const RaySpan& ray, const std::function<void(const Crossing&)>& visit) const;
    /// Sees at least the triangles within the radius. `visit` returns the radius that is still of interest.
    void forEachNear(glm::vec3 centre, float radius,
                     const std::function<float(uint32_t part, uint32_t triangle)>& visit) const;

private:
    struct Handles;

    std::unique_ptr<Handles> m_handles; ///< Null with no members.
    std::vector<uint32_t> m_parts;      ///< By Embree's number.
};

} // namespace oriel::trace
