#include "core/import/geometry/mesh_data.h"

#include <bit>

namespace oriel {

void weld(MeshData& soup) {
    constexpr uint32_t unused = ~0U;
    const auto hash = [](glm::vec3 position) {
        const glm::u64vec3 bits(glm::floatBitsToUint(position));
        return (bits.x * 0x9E3779B97F4A7C15U ^ bits.y * 0xC2B2AE3D27D4EB4FU ^ bits.z * 0x165667B19E3779F9U) >> 32;
    };
    // Sized for a closed surface, which has one vertex for six corners; a small table stays in the cache.
    std::vector<uint32_t> table(std::bit_ceil(soup.positions.size() / 3 + 16), unused);
    const auto slotOf = [&](glm::vec3 position) -> uint32_t& {
        size_t slot = hash(position) & (table.size() - 1);
        while (table[slot] != unused && soup.positions[table[slot]] != position)
            slot = (slot + 1) & (table.size() - 1);
        return table[slot];
    };

    uint32_t kept = 0;
    soup.indices.resize(soup.positions.size());
    for (size_t corner = 0; corner < soup.indices.size(); ++corner) {
        if (constexpr size_t ahead = 24; corner + ahead < soup.indices.size())
            __builtin_prefetch(&table[hash(soup.positions[corner + ahead]) & (table.size() - 1)]);
        const glm::vec3 position = soup.positions[corner] + 0.0F; // Makes −0 and 0 alike.
        if (glm::any(glm::isnan(position))) {                     // It would never be found again.
            soup.positions[kept] = position;
            soup.indices[corner] = kept++;
            continue;
        }
        uint32_t& slot = slotOf(position);
        if (slot == unused) {
            soup.positions[kept] = position;
            slot = kept++;
        }
        soup.indices[corner] = slot;
        if (kept > table.size() * 2 / 3) {
            table.assign(table.size() * 2, unused);
            for (uint32_t vertex = 0; vertex < kept; ++vertex)
                if (!glm::any(glm::isnan(soup.positions[vertex])))
                    slotOf(soup.positions[vertex]) = vertex;
        }
    }
    size_t end = 0;
    for (size_t first = 0; first < soup.indices.size(); first += 3) {
        const auto [a, b, c] = std::tuple(soup.indices[first], soup.indices[first + 1], soup.indices[first + 2]);
        if (a != b && b != c && c != a)
            for (const uint32_t corner : {a, b, c})
                soup.indices[end++] = corner;
    }
    soup.indices.resize(end);
    soup.positions.resize(kept);
    soup.positions.shrink_to_fit();
}

} // namespace oriel
