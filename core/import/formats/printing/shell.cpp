#include "core/import/formats/printing/shell.h"

#include <bit>
#include <utility>

namespace oriel::printing {
namespace {

template <class Value, class Bits>
uint32_t pooled(Value value, std::vector<Value>& pool, std::unordered_map<Bits, uint32_t>& places) {
    const auto [place, isNew] = places.try_emplace(std::bit_cast<Bits>(value), uint32_t(pool.size()));
    if (isNew)
        pool.push_back(value);
    return place->second;
}

} // namespace

void Shell::addVertex(glm::dvec3 position) {
    if (m_pools.positions.empty())
        m_pools.origin = originNear(position);
    m_pools.positions.emplace_back(position - m_pools.origin);
}

uint32_t Shell::addMidpoint(uint32_t one, uint32_t other) {
    m_pools.positions.push_back((m_pools.positions[one] + m_pools.positions[other]) / 2.0F);
    return uint32_t(m_pools.positions.size() - 1);
}

void Shell::addTriangle(glm::uvec3 vertices, const Coat& coat) {
    constexpr uint32_t none = CornerLists::none;
    CornerLists& batch = m_batches[coat.material];
    for (size_t corner = 0; corner < 3; ++corner)
        batch.add(vertices[int(corner)], coat.uvs ? pooled((*coat.uvs)[corner], m_pools.uvs[0], m_uvs) : none, none,
                  coat.colours ? pooled((*coat.colours)[corner], m_pools.colours, m_colours) : none);
}

std::vector<uint32_t> Shell::takeMeshes(SceneBuilder& builder) {
    std::vector<uint32_t> meshes;
    for (auto& [material, corners] : std::exchange(m_batches, {})) {
        const bool isColoured = !corners.colours.empty();
        MeshData mesh = gather(m_pools, std::move(corners));
        if (!isColoured)
            mesh.colours.clear();
        mesh.material = material;
        meshes.push_back(builder.addMesh(std::move(mesh)));
    }
    return meshes;
}

} // namespace oriel::printing
