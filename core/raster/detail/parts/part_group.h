#pragma once

#include "core/scene/stage/stage.h"

namespace oriel {

/// What a call to draw costs a software driver, in triangles that it could draw meanwhile.
constexpr size_t trianglesPerCall = 100;

/// One mesh that is drawn in place of several of a stage's instances.
class PartGroup {
public:
    /// The mesh lies in the world, about its origin. Its vertex colours, if any, stand for the parts' materials.
    PartGroup(const Instance& firstPart, Mesh mesh, Material material);
    PartGroup(const PartGroup&) = delete;
    PartGroup& operator=(const PartGroup&) = delete;

    const Instance& firstPart() const { return m_firstPart; }
    const Instance& instance(bool showsMaterials) const { return showsMaterials ? m_coloured : m_bare; }
    size_t triangleCount() const { return m_bare.mesh->primitiveCount(); }

private:
    const Instance& m_firstPart;
    Material m_material;
    Instance m_coloured;
    Instance m_bare;
};

/// Each of a stage's instances is among the singles, or in one of the groups.
struct DrawnParts {
    std::vector<const Instance*> singles;
    std::vector<const PartGroup*> groups;
};

} // namespace oriel
