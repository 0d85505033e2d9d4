#include "core/scene/model/gathering.h"

namespace oriel {

Mesh gatheredVertices(const Mesh& mesh, std::span<const uint32_t> vertices) {
    const auto kept = [&]<class T>(const Array<T>& all) {
        std::vector<T> some(all.empty() ? 0 : vertices.size());
        for (size_t index = 0; index < some.size(); ++index)
            some[index] = all[vertices[index]];
        return Array<T>(std::move(some));
    };
    Mesh result{mesh.primitive,
                mesh.material,
                mesh.origin,
                kept(mesh.positions),
                kept(mesh.normals),
                kept(mesh.tangents),
                {kept(mesh.uvs[0]), kept(mesh.uvs[1])},
                kept(mesh.colours)};
    for (const ScalarField& field : mesh.scalars)
        result.scalars.push_back({field.name, kept(field.values)});
    return result;
}

} // namespace oriel
