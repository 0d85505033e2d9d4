#pragma once

#include "core/import/geometry/mesh_data.h"

namespace oriel {

/// Primitives whose corners index each vertex list on its own. A list is empty, or as long as `positions`.
struct CornerLists {
    static constexpr uint32_t none = ~0U;

    std::vector<uint32_t> positions;
    std::vector<uint32_t> normals;
    std::vector<uint32_t> uvs;
    std::vector<uint32_t> colours; ///< When empty, colours go with positions.

    void add(uint32_t position, uint32_t uv = none, uint32_t normal = none, uint32_t colour = none) {
        const auto extend = [this](std::vector<uint32_t>& list, uint32_t index) {
            if (index != none || !list.empty()) {
                list.resize(positions.size(), none);
                list.push_back(index);
            }
        };
        extend(uvs, uv);
        extend(normals, normal);
        extend(colours, colour);
        positions.push_back(position);
    }
    void append(const CornerLists& other);
};

/// Makes one vertex of each different corner. `pools` holds the lists that the corners index, of any lengths.
MeshData gather(const MeshData& pools, CornerLists corners, Primitive primitive = Primitive::Triangles);

} // namespace oriel
