#include "core/import/geometry/mesh_data.h"
#include "core/params/parallel.h"

#include <bit>
#include <cstring>

namespace oriel {
namespace {

/// Numbers distinct positions in the order in which they first come.
class PositionSet {
public:
    explicit PositionSet(size_t expected) : m_slots(std::bit_ceil(expected * 3 / 2 + 16), unused) {
        m_positions.reserve(expected);
    }

    uint32_t numberOf(glm::vec3 position) {
        uint32_t& slot = slotOf(position);
        return slot == unused ? add(position, slot) : slot;
    }

    void prefetch(glm::vec3 position) const { __builtin_prefetch(&m_slots[homeOf(position)]); }
    std::vector<glm::vec3> takePositions() { return std::move(m_positions); }

private:
    static constexpr uint32_t unused = ~0U;

    size_t homeOf(glm::vec3 position) const {
        const glm::u64vec3 bits(glm::floatBitsToUint(position));
        const uint64_t hash =
            bits.x * 0x9E3779B97F4A7C15U ^ bits.y * 0xC2B2AE3D27D4EB4FU ^ bits.z * 0x165667B19E3779F9U;
        return hash >> 32 & (m_slots.size() - 1);
    }

    uint32_t& slotOf(glm::vec3 position) {
        size_t slot = homeOf(position);
        while (m_slots[slot] != unused &&
               glm::floatBitsToUint(m_positions[m_slots[slot]]) != glm::floatBitsToUint(position))
            slot = (slot + 1) & (m_slots.size() - 1);
        return m_slots[slot];
    }

    uint32_t add(glm::vec3 position, uint32_t& slot) {
        slot = uint32_t(m_positions.size());
        m_positions.push_back(position);
        if (m_positions.size() > m_slots.size() * 2 / 3) {
            m_slots.assign(m_slots.size() * 2, unused);
            for (uint32_t number = 0; number < m_positions.size(); ++number)
                slotOf(m_positions[number]) = number;
        }
        return uint32_t(m_positions.size() - 1);
    }

    std::vector<uint32_t> m_slots;
    std::vector<glm::vec3> m_positions;
};

struct Block {
    std::vector<glm::vec3> positions;
    std::vector<uint16_t> indices;
};

Block weldedBlock(const char* first, size_t stride, size_t triangles) {
    PositionSet set(triangles);
    Block block;
    block.indices.reserve(3 * triangles);
    for (size_t triangle = 0; triangle < triangles; ++triangle) {
        std::array<uint16_t, 3> at{};
        for (size_t corner = 0; corner < 3; ++corner) {
            glm::vec3 position;
            std::memcpy(&position, first + triangle * stride + corner * sizeof position, sizeof position);
            at[corner] = uint16_t(set.numberOf(position + 0.0F)); // The sum makes −0 and 0 alike.
        }
        if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0])
            for (const uint16_t vertex : at)
                block.indices.push_back(vertex);
    }
    block.positions = set.takePositions();
    return block;
}

} // namespace

MeshData welded(const char* first, size_t stride, size_t triangles) {
    // Blocks fit the cache and 16-bit indices, and leave a sixth of the work for the one thread that joins them.
    constexpr size_t blockLength = 1 << 14;
    constexpr size_t lookAhead = 16;
    std::vector<Block> blocks(triangles / blockLength + 1);
    inParallelRanges(triangles, blockLength, [&](size_t begin, size_t end) {
        blocks[begin / blockLength] = weldedBlock(first + begin * stride, stride, end - begin);
    });

    MeshData mesh;
    mesh.indices.reserve(3 * triangles);
    PositionSet set(triangles * 5 / 9); // A closed surface has half as many vertices as triangles.
    for (Block& block : blocks) {
        std::vector<uint32_t> numbers(block.positions.size());
        for (size_t vertex = 0; vertex < numbers.size(); ++vertex) {
            set.prefetch(block.positions[std::min(vertex + lookAhead, numbers.size() - 1)]);
            numbers[vertex] = set.numberOf(block.positions[vertex]);
        }
        for (const uint16_t vertex : block.indices)
            mesh.indices.push_back(numbers[vertex]);
        block = {};
    }
    mesh.positions = set.takePositions();
    return mesh;
}

} // namespace oriel
