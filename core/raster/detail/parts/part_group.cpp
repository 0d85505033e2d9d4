#include "core/raster/detail/parts/part_group.h"

#include <glm/gtc/matrix_transform.hpp>
#include <utility>

namespace oriel {

PartGroup::PartGroup(const Instance& firstPart, Mesh mesh, Material material)
    : m_firstPart(firstPart), m_material(std::move(material)), m_coloured(firstPart) {
    mesh.material = firstPart.mesh->material;
    mesh.buildRuns();
    m_coloured.worldFromMesh = glm::translate(glm::dmat4(1), mesh.origin);
    m_coloured.bounds = transformed(m_coloured.worldFromMesh, mesh.bounds());
    m_coloured.stagedMaterial = &m_material;
    m_coloured.mesh = std::make_shared<const Mesh>(mesh);
    m_bare = m_coloured;
    if (!std::exchange(mesh.colours, {}).empty())
        m_bare.mesh = std::make_shared<const Mesh>(std::move(mesh));
}

} // namespace oriel
