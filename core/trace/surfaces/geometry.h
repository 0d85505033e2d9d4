#pragma once

#include "core/scene/stage/stage.h"
#include "core/trace/surfaces/ray_scene.h"

namespace oriel::trace {

using Triangle = std::array<glm::vec3, 3>;

/// One placed mesh of triangles.
struct Part {
    const Instance* instance = nullptr;
    const Mesh* mesh = nullptr;
    glm::mat4x3 fromMesh{1};
    glm::mat3 normalFromMesh{1};
    Finish finish = Finish::Own;
    bool isMirrored = false;
    bool isSheer = false;  ///< Light may pass through it, or through holes in it.
    bool refracts = false; ///< It is a body of glass, and no thin pane.

    Triangle cornersOf(uint32_t triangle) const;
};

/// A place on one side of a surface.
struct Spot : Crossing {
    static constexpr uint32_t groundPart = ~0U;

    glm::vec3 position{0};
    glm::vec3 facing{0, 1, 0}; ///< The triangle's own normal on that side.
    bool isFront = true;
    float slack = 0; ///< Rounding puts it no farther than this from the surface, and from any that coincides with it.

    bool isGround() const { return part == groundPart; }
    /// Where rays start. It steps back the way that it was reached, so as not to round into the next wall.
    glm::vec3 lifted(glm::vec3 arrival) const { return position + (facing - arrival) * slack; }
};

/// A stage's triangles in "trace space": the world's axes, but moved and scaled so that the stage lies near zero and is
/// about 1 across. Floats are precise enough there, also for a survey.
class Geometry {
public:
    /// It must not be used once the stage is gone. Throws Error.
explicit Geometry(const Stage& stage);

    const Stage& stage() const { return *m_stage; }
    
    const std::vector<Part>& parts() const { return m_parts; }
    const RayScene& solid() const { return m_solid; }
    const RayScene& sheer() const { return m_sheer; }

    /// World units in one of trace space.
    double unit() const { return m_unit; }
    glm::dvec3 fromWorld(glm::dvec3 point) const { return (point - m_origin) / m_unit; }
    glm::dvec3 toWorld(glm::vec3 point) const { return m_origin + glm::dvec3(point) * m_unit; }

    /// On the side that a ray in this direction meets.
    Spot spotOf(const Crossing& crossing, glm::vec3 direction) const;
    /// The one that shows among the faces that coincide at a spot: a front before a back, and then the later. With it,
    /// whether there was a choice.
    std::pair<Spot, bool> foremostAt(const Spot& spot, glm::vec3 direction) const;
    /// The vertices' normal on the spot's side, or else the triangle's.
    glm::vec3 smoothNormalAt(const Spot& spot) const;

private:
    const Stage* m_stage;
    double m_unit;
    glm::dvec3 m_origin;
    std::vector<Part> m_parts;
    RayScene m_solid;
    RayScene m_sheer;
};

/// A vertex attribute at a crossing; `read` takes a vertex's index.
auto interpolated(const Mesh& mesh, const Crossing& crossing, auto read) {
    const uint32_t* corners = &mesh.indices[3 * size_t(crossing.triangle)];
    const glm::vec2 weights = crossing.weights;
    return read(corners[0]) * (1 - weights.x - weights.y) + read(corners[1]) * weights.x + read(corners[2]) * weights.y;
}

} // namespace oriel::trace
