#include "core/import/geometry/corners.h"

#include "core/base/error.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace oriel {
namespace {

template <class T>
std::vector<T> picked(const std::vector<T>& pool, const std::vector<uint32_t>& picks,
                      const std::vector<uint32_t>& vertexOfCorner, size_t vertices, T missing) {
    std::vector<T> list(picks.empty() || pool.empty() ? 0 : vertices, missing);
    for (size_t corner = 0; !list.empty() && corner < picks.size(); ++corner)
        if (picks[corner] < pool.size())
            list[vertexOfCorner[corner]] = pool[picks[corner]];
    return list;
}

} // namespace

void CornerLists::append(const CornerLists& other) {
    for (const auto list : {&CornerLists::normals, &CornerLists::uvs, &CornerLists::colours})
        if (!(this->*list).empty() || !(other.*list).empty()) {
            (this->*list).resize(positions.size(), none);
            (this->*list).insert((this->*list).end(), (other.*list).begin(), (other.*list).end());
            (this->*list).resize(positions.size() + other.positions.size(), none);
        }
    positions.insert(positions.end(), other.positions.begin(), other.positions.end());
}

MeshData gather(const MeshData& pools, CornerLists corners, Primitive primitive) {
    MeshData mesh{.primitive = primitive, .origin = pools.origin};
    const size_t count = corners.positions.size();
    if (count == 0)
        return mesh;
    const auto [lowest, highest] = std::ranges::minmax(corners.positions);
    if (highest >= pools.positions.size())
        throw Error("a face uses vertex " + std::to_string(highest) + ", and there are only " +
                    std::to_string(pools.positions.size()));

    std::vector<meshopt_Stream> streams;
    for (const auto* list : {&corners.positions, &corners.normals, &corners.uvs, &corners.colours})
        if (!list->empty() && (streams.empty() || *list != corners.positions))
            streams.push_back({list->data(), sizeof(uint32_t), sizeof(uint32_t)});
    size_t vertices = count;
    mesh.indices.resize(count);
    if (primitive != Primitive::Triangles) { // meshoptimizer takes triangles only.
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    } else if (streams.size() == 1 && highest - lowest < count) {
        // One index serves all lists, and most of its range is in use: no need to look for equal corners.
        vertices = highest - lowest + 1;
        std::ranges::transform(corners.positions, mesh.indices.begin(),
                               [first = lowest](uint32_t index) { return index - first; });
    } else {
        vertices = meshopt_generateVertexRemapMulti(mesh.indices.data(), nullptr, count, count, streams.data(),
                                                    streams.size());
    }

    mesh.positions = picked(pools.positions, corners.positions, mesh.indices, vertices, pools.positions[lowest]);
    mesh.normals = picked(pools.normals, corners.normals, mesh.indices, vertices, glm::vec3(0));
    mesh.uvs[0] = picked(pools.uvs[0], corners.uvs, mesh.indices, vertices, glm::vec2(0));
    mesh.colours = picked(pools.colours, corners.colours.empty() ? corners.positions : corners.colours, mesh.indices,
                          vertices, glm::u8vec4(255));
    for (const MeshData::Scalars& field : pools.scalars)
        mesh.scalars.push_back({field.name, picked(field.values, corners.positions, mesh.indices, vertices, 0.0F)});
    if (primitive == Primitive::Points)
        mesh.indices = {};
    return mesh;
}

} // namespace oriel
