#include "core/import/formats/collada/parts.h"

#include "core/import/formats/classic_material.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace oriel::collada {
namespace {

/// Programs write -1 for a corner that has no such value.
glm::vec3 valueAt(const Primitives& list, const Input& input, uint32_t corner) {
    const uint32_t index = list.indexAt(input, corner);
    return index < input.source.count ? input.source.vector(index) : glm::dvec3(0);
}

std::vector<glm::vec3> valuesAt(const Primitives& list, const Input& input, std::span<const uint32_t> corners) {
    std::vector<glm::vec3> values(corners.size());
    std::ranges::transform(corners, values.begin(), [&](uint32_t corner) { return valueAt(list, input, corner); });
    return values;
}

/// Corners with one position and equal values become one vertex.
Part partWith(const Primitives& list, std::vector<uint32_t> corners, bool isOneSided) {
    Part part{&list, isOneSided};
    if (list.kind != Primitive::Triangles) {
        part.indices.resize(list.kind == Primitive::Lines ? corners.size() : 0);
        std::iota(part.indices.begin(), part.indices.end(), 0);
        part.cornerOfVertex = std::move(corners);
        return part;
    }
    std::vector<uint32_t> positions(corners.size());
    std::ranges::transform(corners, positions.begin(), [&](uint32_t at) { return list.indexAt(list.positions, at); });
    std::vector<std::vector<glm::vec3>> values;
    for (const auto* input : {&list.normals, &list.colours})
        if (*input)
            values.push_back(valuesAt(list, **input, corners));
    for (const Input& input : list.uvSets)
        values.push_back(valuesAt(list, input, corners));
    std::vector<meshopt_Stream> streams = {{positions.data(), sizeof(uint32_t), sizeof(uint32_t)}};
    for (const std::vector<glm::vec3>& some : values)
        streams.push_back({some.data(), sizeof(glm::vec3), sizeof(glm::vec3)});
    part.indices.resize(corners.size());
    part.cornerOfVertex.resize(meshopt_generateVertexRemapMulti(part.indices.data(), nullptr, corners.size(),
                                                                corners.size(), streams.data(), streams.size()));
    for (size_t index = 0; index < corners.size(); ++index)
        part.cornerOfVertex[part.indices[index]] = corners[index];
    return part;
}

uint64_t scrambled(uint64_t bits) {
    for (int round = 0; round < 2; ++round)
        bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
    return bits ^ bits >> 32;
}

/// A hash of the outline of some triangles. Each edge adds a number that the same edge in reverse takes away. So inner
/// edges cancel however a polygon was divided, and the same outline wound the other way has the negated key.
uint64_t outlineKey(const Primitives& list, std::span<const uint32_t> corners) {
    uint64_t key = 0;
    for (size_t first = 0; first < corners.size(); first += 3) {
        std::array<uint64_t, 3> points{};
        for (size_t step = 0; step < 3; ++step) {
            const glm::dvec3 position = list.positionAt(corners[first + step]) + 0.0; // Makes -0 into 0.
            for (int axis = 0; axis < 3; ++axis)
                points[step] = scrambled(points[step] + std::bit_cast<uint64_t>(position[axis]) + 1);
        }
        for (size_t step = 0; step < 3; ++step) {
            const uint64_t from = points[step];
            const uint64_t to = points[(step + 1) % 3];
            key += scrambled(from + 3 * to) - scrambled(to + 3 * from);
        }
    }
    return key;
}

bool isFlat(const Primitives& list) {
    glm::dvec3 sum(0);
    double area = 0;
    for (size_t first = 0; first < list.corners.size(); first += 3) {
        const auto point = [&](size_t step) { return list.positionAt(list.corners[first + step]); };
        const glm::dvec3 normal = glm::cross(point(1) - point(0), point(2) - point(0));
        sum += normal;
        area += glm::length(normal);
    }
    return glm::length(sum) > (1 - 1e-9) * area;
}

std::span<const uint32_t> cornersOf(const Primitives& list, size_t face) {
    return std::span(list.corners).first(list.faceEnds[face]).subspan(face == 0 ? 0 : list.faceEnds[face - 1]);
}

/// The outlines of all faces in some lists.
class Outlines {
public:
    explicit Outlines(std::span<const Primitives* const> lists) : m_faces(lists.size()), m_wholes(lists.size()) {
        for (size_t list = 0; list < lists.size(); ++list) {
            for (size_t face = 0; face < lists[list]->faceEnds.size(); ++face) {
                m_faces[list].push_back(outlineKey(*lists[list], cornersOf(*lists[list], face)));
                m_sorted.emplace_back(m_faces[list].back(), list);
            }
            // The two sides of a flat face may have been divided into different triangles.
            if (lists.size() > 1 && !m_faces[list].empty() && isFlat(*lists[list])) {
                m_wholes[list] = std::reduce(m_faces[list].begin(), m_faces[list].end());
                m_sorted.emplace_back(m_wholes[list], list);
            }
        }
        std::ranges::sort(m_sorted);
    }

    /// For each face of a list, whether another shows its back.
    std::vector<bool> backedFaces(size_t list) const {
        const bool isAllBacked = listBehind(m_wholes[list]).has_value();
        std::vector<bool> backed;
        bool matters = isAllBacked;
        for (const uint64_t key : m_faces[list]) {
            const auto behind = listBehind(key);
            backed.push_back(isAllBacked || behind || key == 0); // A collapsed face goes with either side.
            matters = matters || (behind && *behind != list);
        }
        // Solids of one material that touch look the same either way, and are no reason to divide it.
        if (!matters && std::ranges::count(backed, false) > 0)
            backed.assign(backed.size(), false);
        return backed;
    }

private:
    std::optional<size_t> listBehind(uint64_t key) const {
        const auto found = std::ranges::lower_bound(m_sorted, std::pair(-key, size_t(0)));
        return key != 0 && found != m_sorted.end() && found->first == -key ? std::optional(found->second)
                                                                           : std::nullopt;
    }

    std::vector<std::vector<uint64_t>> m_faces;
    std::vector<uint64_t> m_wholes; ///< 0 for a list that is not flat.
    std::vector<std::pair<uint64_t, size_t>> m_sorted;
};

} // namespace

MeshData Part::mesh(glm::dvec3 origin, std::array<size_t, 2> uvSets) const {
    const Primitives& list = *primitives;
    MeshData data{.primitive = list.kind, .origin = origin, .indices = indices};
    for (const uint32_t corner : cornerOfVertex)
        data.positions.emplace_back(list.positionAt(corner) - origin);
    if (list.normals && list.kind != Primitive::Lines)
        data.normals = valuesAt(list, *list.normals, cornerOfVertex);
    if (list.colours)
        for (const glm::vec3 colour : valuesAt(list, *list.colours, cornerOfVertex))
            data.colours.push_back(packedColour({classicColour(colour), 1}));
    for (size_t slot = 0; slot < uvSets.size(); ++slot)
        if (uvSets[slot] < list.uvSets.size())
            for (const glm::vec3 uv : valuesAt(list, list.uvSets[uvSets[slot]], cornerOfVertex))
                data.uvs[slot].emplace_back(uv.x, 1 - uv.y);
    return data;
}

std::vector<std::vector<Part>> partsOf(std::span<const Primitives* const> lists) {
    const Outlines outlines(lists);
    std::vector<std::vector<Part>> parts(lists.size());
    for (size_t index = 0; index < lists.size(); ++index) {
        const Primitives& list = *lists[index];
        const std::vector<bool> backed = outlines.backedFaces(index);
        std::array<std::vector<uint32_t>, 2> corners; // Of lone faces, and of those with another behind them.
        if (list.kind != Primitive::Triangles)
            corners[0] = list.corners;
        for (size_t face = 0; face < backed.size(); ++face)
            std::ranges::copy(cornersOf(list, face), std::back_inserter(corners[backed[face] ? 1 : 0]));
        for (const size_t side : {0U, 1U})
            if (!corners[side].empty())
                parts[index].push_back(partWith(list, std::move(corners[side]), side == 1));
    }
    return parts;
}

} // namespace oriel::collada
