#include "core/import/geometry/mesh_data.h"

#include <bit>
#include <cstring>

namespace oriel {

MeshData welded(const char* first, size_t stride, size_t triangles) {
    MeshData mesh;
    constexpr uint32_t unused = ~0U;
    constexpr size_t lookAhead = 12; // Triangles.
    const auto hash = [](glm::vec3 position) {
        const glm::u64vec3 bits(glm::floatBitsToUint(position));
        return (bits.x * 0x9E3779B97F4A7C15U ^ bits.y * 0xC2B2AE3D27D4EB4FU ^ bits.z * 0x165667B19E3779F9U) >> 32;
    };
    const auto positionAt = [&](size_t triangle, size_t corner) {
        glm::vec3 position;
        std::memcpy(&position, first + triangle * stride + corner * sizeof position, sizeof position);
        return position + 0.0F; // Makes −0 and 0 alike.
    };
    // Sized for a closed surface, which has half as many vertices as triangles; a small table stays in the cache.
    std::vector<uint32_t> table(std::bit_ceil(triangles + 16), unused);
    const auto slotOf = [&](glm::vec3 position) -> uint32_t& {
        size_t slot = hash(position) & (table.size() - 1);
        while (table[slot] != unused &&
               glm::floatBitsToUint(mesh.positions[table[slot]]) != glm::floatBitsToUint(position))
            slot = (slot + 1) & (table.size() - 1);
        return table[slot];
    };
    const auto vertexAt = [&](glm::vec3 position) {
        uint32_t& slot = slotOf(position);
        if (slot == unused) {
            slot = uint32_t(mesh.positions.size());
            mesh.positions.push_back(position);
        }
        return slot;
    };

    mesh.positions.reserve(triangles * 2 / 3);
    mesh.indices.reserve(3 * triangles);
    for (size_t triangle = 0; triangle < triangles; ++triangle) {
        for (size_t corner = 0; corner < 3 && triangle + lookAhead < triangles; ++corner)
            __builtin_prefetch(&table[hash(positionAt(triangle + lookAhead, corner)) & (table.size() - 1)]);
        const std::array at{vertexAt(positionAt(triangle, 0)), vertexAt(positionAt(triangle, 1)),
                            vertexAt(positionAt(triangle, 2))};
        if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0])
            for (const uint32_t vertex : at)
                mesh.indices.push_back(vertex);
        if (mesh.positions.size() > table.size() * 2 / 3) {
            table.assign(table.size() * 2, unused);
            for (uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
                slotOf(mesh.positions[vertex]) = vertex;
        }
    }
    return mesh;
}

} // namespace oriel
