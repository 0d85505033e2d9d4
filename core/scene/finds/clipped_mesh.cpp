#include "core/scene/finds/clipped_mesh.h"

#include "core/scene/query/queries.h"

namespace oriel {
namespace {

/// A vertex of the clipped mesh, some way along an edge of the whole one.
struct EdgeVertex {
    uint32_t from;
    uint32_t to;
    float share;
};

template <class T>
Array<T> valuesAt(const Array<T>& values, std::span<const EdgeVertex> vertices) {
    std::vector<T> mixed(values.empty() ? 0 : vertices.size());
    for (size_t index = 0; index < mixed.size(); ++index)
        mixed[index] = glm::mix(values[vertices[index].from], values[vertices[index].to], vertices[index].share);
    return mixed;
}

} // namespace

std::optional<Instance> clippedInstance(Instance instance, glm::dvec4 plane) {
    const Mesh& whole = *instance.mesh;
    if (whole.primitive != Primitive::Triangles)
        return std::nullopt;
    const glm::dvec4 local = plane * instance.worldFromMesh;
    const auto heightOf = [&](uint32_t vertex) { return heightAbove(local, whole.positions[vertex]); };
    constexpr uint32_t unused = ~0U;
    std::vector<uint32_t> renumbered(whole.positions.size(), unused);
    std::vector<EdgeVertex> vertices;
    std::vector<uint32_t> indices;
    std::vector<uint32_t> polygon;
    for (size_t index = 0; index < whole.primitiveCount(); ++index) {
        polygon.clear();
        for (size_t corner = 0; corner < 3; ++corner) {
            uint32_t kept = whole.vertex(index, corner);
            uint32_t lost = whole.vertex(index, (corner + 1) % 3);
            const bool starts = heightOf(kept) > 0;
            if (starts && renumbered[kept] == unused) {
                renumbered[kept] = uint32_t(vertices.size());
                vertices.push_back({kept, kept, 0});
            }
            if (starts)
                polygon.push_back(renumbered[kept]);
            if (starts == (heightOf(lost) > 0))
                continue;
            // Both triangles at an edge work from its kept end, so they get the very same point.
            if (!starts)
                std::swap(kept, lost);
            polygon.push_back(uint32_t(vertices.size()));
            vertices.push_back({kept, lost, float(heightOf(kept) / (heightOf(kept) - heightOf(lost)))});
        }
        for (size_t corner = 2; corner < polygon.size(); ++corner)
            indices.insert(indices.end(), {polygon[0], polygon[corner - 1], polygon[corner]});
    }
    if (indices.empty())
        return std::nullopt;

    const auto mesh = std::make_shared<Mesh>();
    mesh->material = whole.material;
    mesh->origin = whole.origin;
    mesh->positions = valuesAt(whole.positions, vertices);
    mesh->normals = valuesAt(whole.normals, vertices);
    mesh->tangents = valuesAt(whole.tangents, vertices);
    mesh->uvs = {valuesAt(whole.uvs[0], vertices), valuesAt(whole.uvs[1], vertices)};
    mesh->colours = valuesAt(whole.colours, vertices);
    for (const ScalarField& field : whole.scalars)
        mesh->scalars.push_back({field.name, valuesAt(field.values, vertices)});
    mesh->indices = std::move(indices);
    mesh->buildRuns();
    instance.bounds = transformed(instance.worldFromMesh, mesh->bounds());
    instance.mesh = mesh;
    return instance;
}

} // namespace oriel
