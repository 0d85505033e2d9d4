#include "core/import/geometry/mesh_data.h"
#include "core/params/parallel.h"

#include <bit>
#include <cstring>
#include <utility>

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
    std::vector<uint32_t> indices;
    /// For each vertex; 0 when its triangles close around it, so that no other block needs it.
    std::vector<uint32_t> openness;
    std::vector<uint32_t> numbers = {}; ///< Of its vertices in the whole mesh.
    size_t firstCorner = 0;
};

Block weldedBlock(const char* first, size_t stride, size_t triangles) {
    PositionSet set(triangles);
    Block block;
    block.indices.reserve(3 * triangles);
    for (size_t triangle = 0; triangle < triangles; ++triangle) {
        std::array<uint32_t, 3> at{};
        for (size_t corner = 0; corner < 3; ++corner) {
            glm::vec3 position;
            std::memcpy(&position, first + triangle * stride + corner * sizeof position, sizeof position);
            at[corner] = set.numberOf(position + 0.0F); // The sum makes −0 and 0 alike.
        }
        if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0])
            for (const uint32_t vertex : at)
                block.indices.push_back(vertex);
    }
    block.positions = set.takePositions();
    // Around a closed fan, each neighbour follows the vertex in one triangle and precedes it in another.
    const auto mark = [](uint32_t vertex) {
        return uint32_t((vertex + 1ULL) * (vertex + 0x9E3779B97F4A7C15U) * 0xC2B2AE3D27D4EB4FU >> 32);
    };
    block.openness.resize(block.positions.size());
    for (size_t start = 0; start < block.indices.size(); start += 3) {
        const uint32_t* at = &block.indices[start];
        const glm::uvec3 marks(mark(at[0]), mark(at[1]), mark(at[2]));
        block.openness[at[0]] += marks.y - marks.z;
        block.openness[at[1]] += marks.z - marks.x;
        block.openness[at[2]] += marks.x - marks.y;
    }
    return block;
}

} // namespace

MeshData welded(const char* first, size_t stride, size_t triangles) {
    // Blocks fit the cache, and leave only their rims to the one thread that joins them.
    constexpr size_t blockLength = 1 << 15;
    std::vector<Block> blocks(triangles / blockLength + 1);
    inParallelRanges(triangles, blockLength, [&](size_t begin, size_t end) {
        blocks[begin / blockLength] = weldedBlock(first + begin * stride, stride, end - begin);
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
    inParallel(blocks.size(), [&](size_t index) {
        const Block block = std::move(blocks[index]);
        std::ranges::transform(block.indices, mesh.indices.data() + block.firstCorner,
                               [&](uint32_t vertex) { return block.numbers[vertex]; });
    });
    return mesh;
}

} // namespace oriel
