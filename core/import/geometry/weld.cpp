#include "core/import/geometry/mesh_data.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace oriel {
namespace {

inline uint32_t hashOf(glm::vec3 position) {
    const auto bits = [](float value) { return uint64_t(std::bit_cast<uint32_t>(value)); };
    const uint64_t sum = bits(position.x) * 0x9E3779B97F4A7C15U ^ bits(position.y) * 0xC2B2AE3D27D4EB4FU ^
                         bits(position.z) * 0x165667B19E3779F9U;
    return uint32_t((sum ^ sum >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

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

private:
    static constexpr uint32_t unused = ~0U;

    uint32_t& slotOf(glm::vec3 position) {
        size_t slot = hashOf(position) & (m_slots.size() - 1);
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
    std::vector<uint32_t> indices;
    /// For each vertex; 0 when its triangles close around it, so that no other block needs it.
    std::vector<uint32_t> openness;
    std::vector<uint32_t> numbers = {}; ///< Of its vertices in the whole mesh.
    size_t firstCorner = 0;
};

/// Uses a table that forgets on a collision, and so needs no branches. What it fails to join stays open.
Block weldedBlock(const char* first, size_t stride, size_t triangles) {
    constexpr uint32_t minusZero = 0x8000'0000;
    struct Slot {
        uint64_t xy = minusZero; ///< Which no corner has.
        uint32_t z = 0;
        uint32_t vertex = 0;
    };
    std::vector<Slot> table(std::bit_ceil(triangles));
    Block block{std::vector<glm::vec3>(3 * triangles), std::vector<uint32_t>(3 * triangles),
                std::vector<uint32_t>(3 * triangles)};
    uint32_t vertices = 0;
    size_t corners = 0;
    const auto positionOf = [&](size_t triangle, size_t corner) {
        const auto coordinate = [&](size_t axis) {
            float value = 0;
            std::memcpy(&value, first + triangle * stride + (3 * corner + axis) * sizeof value, sizeof value);
            return value + 0.0F; // The sum makes −0 and 0 alike.
        };
        return glm::vec3(coordinate(0), coordinate(1), coordinate(2));
    };
    // Hashes come first, so that their slots can be fetched ahead of time.
    constexpr size_t lookAhead = 24;
    std::vector<uint32_t> hashes(3 * triangles + lookAhead);
    for (size_t triangle = 0; triangle < triangles; ++triangle)
        for (size_t corner = 0; corner < 3; ++corner)
            hashes[3 * triangle + corner] = hashOf(positionOf(triangle, corner));
    for (size_t triangle = 0; triangle < triangles; ++triangle) {
        uint32_t* at = &block.indices[corners];
        const uint32_t* marks = &hashes[3 * triangle];
        for (size_t corner = 0; corner < 3; ++corner) {
            __builtin_prefetch(&table[marks[corner + lookAhead] & (table.size() - 1)]);
            const glm::vec3 position = positionOf(triangle, corner);
            const uint64_t xy =
                uint64_t(std::bit_cast<uint32_t>(position.y)) << 32 | std::bit_cast<uint32_t>(position.x);
            const auto z = std::bit_cast<uint32_t>(position.z);
            Slot& slot = table[marks[corner] & (table.size() - 1)];
            const auto isNew = uint32_t(((slot.xy ^ xy) | (slot.z ^ z)) != 0);
            at[corner] = slot.vertex + isNew * (vertices - slot.vertex);
            slot = {xy, z, at[corner]};
            block.positions[vertices] = position;
            vertices += isNew;
        }
        // Around a closed fan, each neighbour follows the vertex in one triangle and precedes it in another.
        block.openness[at[0]] += marks[1] - marks[2];
        block.openness[at[1]] += marks[2] - marks[0];
        block.openness[at[2]] += marks[0] - marks[1];
        corners += at[0] != at[1] && at[1] != at[2] && at[2] != at[0] ? 3 : 0;
    }
    block.indices.resize(corners);
    return {{block.positions.begin(), block.positions.begin() + vertices},
            std::move(block.indices),
            {block.openness.begin(), block.openness.begin() + vertices}};
}

} // namespace

MeshData welded(const char* first, size_t stride, size_t triangles) {
    // Blocks fit the cache, and leave only their rims to the one thread that joins them.
    constexpr size_t blockLength = 1 << 15;
    std::vector<Block> blocks(triangles / blockLength + 1);
    tbb::parallel_for(size_t(0), triangles, blockLength, [&](size_t begin) {
        blocks[begin / blockLength] =
            weldedBlock(first + begin * stride, stride, std::min(blockLength, triangles - begin));
    });

    MeshData mesh;
    mesh.positions.reserve(triangles * 5 / 9); // A closed surface has half as many vertices as triangles.
    PositionSet rims(triangles / 12);
    std::vector<uint32_t> rimNumbers;
    size_t corners = 0;
    for (Block& block : blocks) {
        block.numbers.resize(block.positions.size());
        for (size_t vertex = 0; vertex < block.positions.size(); ++vertex) {
            auto number = uint32_t(mesh.positions.size());
            if (block.openness[vertex] != 0) {
                const uint32_t onRim = rims.numberOf(block.positions[vertex]);
                number = onRim < rimNumbers.size() ? rimNumbers[onRim] : rimNumbers.emplace_back(number);
            }
            if (number == mesh.positions.size())
                mesh.positions.push_back(block.positions[vertex]);
            block.numbers[vertex] = number;
        }
        block.firstCorner = std::exchange(corners, corners + block.indices.size());
    }
    mesh.indices.resize(corners);
    tbb::parallel_for(size_t(0), blocks.size(), [&](size_t index) {
        const Block block = std::move(blocks[index]);
        std::ranges::transform(block.indices, mesh.indices.data() + block.firstCorner,
                               [&](uint32_t vertex) { return block.numbers[vertex]; });
    });
    return mesh;
}

} // namespace oriel
