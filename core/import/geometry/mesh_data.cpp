#include "core/import/geometry/mesh_data.h"

#include "core/import/limits.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace oriel {
namespace {

bool isUsable(glm::vec3 position) {
    return std::abs(position.x) + std::abs(position.y) + std::abs(position.z) < 1e18F;
}

size_t harmonicsPerPoint(const MeshData& data) {
    const auto bands = size_t(data.splats.degree) + 1;
    return 3 * (bands * bands - 1);
}

void checkLists(MeshData& data) {
    const size_t count = data.positions.size();
    limits::check(count, limits::primitives, "vertices in one mesh");
    limits::check(data.indices.size() / 3, limits::primitives, "triangles in one mesh");
    data.forEachList([&](const auto& list) {
        if (list.size() != count)
            throw Error("a mesh's vertex lists differ in length");
    });
    if (data.splats.harmonics.size() != count * harmonicsPerPoint(data))
        throw Error("its splats' harmonics do not match their degree");
    data.indices.resize(data.indices.size() - data.indices.size() % size_t(data.primitive));
    if (const uint32_t highest = highestIndex(data.indices); !data.indices.empty() && highest >= count)
        throw Error("a face uses vertex " + std::to_string(highest) + ", and there are only " + std::to_string(count));
}

size_t dropUnusable(MeshData& data) {
    if (std::ranges::all_of(data.positions, isUsable))
        return 0;
    std::vector<bool> usable(data.positions.size());
    std::transform(data.positions.begin(), data.positions.end(), usable.begin(), isUsable);
    if (data.primitive == Primitive::Points) {
        data.forEachList([&](auto& list) {
            std::erase_if(list, [&](const auto& entry) { return !usable[size_t(&entry - list.data())]; });
        });
        std::vector<uint16_t>& harmonics = data.splats.harmonics;
        std::erase_if(harmonics, [&, width = harmonicsPerPoint(data)](const uint16_t& entry) {
            return !usable[size_t(&entry - harmonics.data()) / width];
        });
        return usable.size() - data.positions.size();
    }
    const auto corners = std::ptrdiff_t(data.primitive);
    std::vector<uint32_t> kept;
    for (auto first = data.indices.begin(); first != data.indices.end(); first += corners)
        if (std::all_of(first, first + corners, [&](uint32_t index) { return bool(usable[index]); }))
            kept.insert(kept.end(), first, first + corners);
    const glm::vec3 standIn = kept.empty() ? glm::vec3(0) : data.positions[kept[0]];
    std::ranges::replace_if(data.positions, std::not_fn(isUsable), standIn);
    return (std::exchange(data.indices, kept).size() - kept.size()) / size_t(corners);
}

/// Float coordinates far from zero would jitter when multiplied by a float matrix.
void recentre(MeshData& data) {
    const glm::vec3 shift = data.positions[0];
    const float reach = glm::length(shift) / 64;
    if (!std::ranges::all_of(data.positions,
                             [&](glm::vec3 position) { return glm::distance(position, shift) < reach; }))
        return;
    for (glm::vec3& position : data.positions)
        position -= shift;
    data.origin += shift;
}

bool lacksNormals(const MeshData& data) {
    const auto isUnusable = [&](uint32_t vertex) {
        const float square = glm::dot(data.normals[vertex], data.normals[vertex]);
        return !(square > 1e-20F && square < 1e20F);
    };
    // Exporters give the odd collapsed triangle no normal, which is no reason to distrust the rest.
    return data.normals.empty() || size_t(std::ranges::count_if(data.indices, isUnusable)) > data.indices.size() / 50;
}

/// Whether primitives that follow each other in the file lie far apart, which would defeat culling and picking.
bool isScattered(const MeshData& data) {
    const size_t corners = data.indices.empty() ? data.positions.size() : data.indices.size();
    const size_t run = Mesh::runLength * size_t(data.primitive);
    constexpr size_t probes = 200;
    if (corners < probes * run || data.primitive == Primitive::Lines)
        return false;
    LocalBox whole;
    float diagonals = 0;
    for (size_t probe = 0; probe < probes; ++probe) {
        LocalBox box;
        for (size_t step = 0, first = probe * (corners / probes); step < run; ++step)
            box.add(data.positions[data.indices.empty() ? first + step : data.indices[first + step]]);
        whole.add(box);
        diagonals += box.diagonal();
    }
    return diagonals / probes > 0.25F * whole.diagonal();
}

void sortSpatially(MeshData& data) {
    const size_t count = data.positions.size();
    std::vector<uint32_t> places(count);
    if (data.primitive == Primitive::Points) {
        meshopt_spatialSortRemap(places.data(), &data.positions[0].x, count, sizeof(glm::vec3));
        data.forEachList([&](auto& list) {
            meshopt_remapVertexBuffer(list.data(), list.data(), count, sizeof(list[0]), places.data());
        });
        if (std::vector<uint16_t>& harmonics = data.splats.harmonics; !harmonics.empty())
            meshopt_remapVertexBuffer(harmonics.data(), harmonics.data(), count,
                                      harmonicsPerPoint(data) * sizeof(uint16_t), places.data());
    } else {
        meshopt_spatialSortTriangles(data.indices.data(), data.indices.data(), data.indices.size(),
                                     &data.positions[0].x, count, sizeof(glm::vec3));
    }
}

} // namespace

glm::dvec3 originNear(glm::dvec3 position) {
    const double distance = glm::length(position);
    return distance > 1000 && distance < 1e18 ? glm::round(position) : glm::dvec3(0);
}

FinishedMesh finishMesh(MeshData data) {
    checkLists(data);
    const size_t dropped = dropUnusable(data);
    if (data.primitive == Primitive::Points ? data.positions.empty() : data.indices.empty())
        return {nullptr, dropped};
    recentre(data);
    if (isScattered(data))
        sortSpatially(data);
    if (data.primitive == Primitive::Triangles && lacksNormals(data))
        generateNormals(data);

    auto mesh = std::make_shared<Mesh>();
    mesh->primitive = data.primitive;
    mesh->material = data.material;
    mesh->origin = data.origin;
    mesh->positions = std::move(data.positions);
    mesh->normals = std::move(data.normals);
    mesh->tangents = std::move(data.tangents);
    mesh->uvs = {std::move(data.uvs[0]), std::move(data.uvs[1])};
    mesh->colours = std::move(data.colours);
    mesh->joints = std::move(data.joints);
    mesh->weights = std::move(data.weights);
    for (MeshData::Morph& morph : data.morphs)
        mesh->morphTargets.push_back({std::move(morph.positions), std::move(morph.normals)});
    for (MeshData::Joints& set : data.moreJoints)
        mesh->moreJoints.push_back({std::move(set.joints), std::move(set.weights)});
    for (MeshData::Scalars& field : data.scalars)
        if (!field.values.empty())
            mesh->scalars.push_back({std::move(field.name), std::move(field.values)});
    mesh->splats = {std::move(data.splats.scales), std::move(data.splats.rotations), std::move(data.splats.colours),
                    data.splats.degree, std::move(data.splats.harmonics)};
    mesh->variantMaterials = std::move(data.variantMaterials);
    mesh->indices = std::move(data.indices);
    mesh->buildRuns();
    return {mesh, dropped};
}

} // namespace oriel
