#include "core/raster/passes/coincident_faces.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oriel {
namespace {

/// Smaller meshes are drawn twice whatever their shape.
constexpr size_t fewestTrianglesToExamine = 2000;
constexpr size_t mostSettledTriangles = 1'500'000;
/// Calls to draw, beyond which copies of a mesh stay together, and take the turn of the first.
constexpr size_t mostSettledRuns = 5000;

size_t trianglesOfBatch(const Batch& batch) {
    return batch.mesh->primitiveCount() * batch.instances.size();
}

size_t trianglesOfPart(const Batch& batch) {
    return (batch.firstPart ? batch.firstPart->mesh : batch.mesh)->primitiveCount();
}

/// Whether any two of some points, which are spread evenly over its area, lie on parallel faces.
bool hasFlatFaces(const Mesh& mesh) {
    constexpr double points = 128;
    const auto areaOf = [&](size_t triangle) {
        const auto corner = [&](size_t index) { return glm::dvec3(mesh.positions[mesh.vertex(triangle, index)]); };
        return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    };
    double total = 0;
    for (size_t triangle = 0; triangle < mesh.primitiveCount(); ++triangle)
        total += glm::length(areaOf(triangle));
    std::vector<glm::dvec3> normals;
    double passed = 0;
    for (size_t triangle = 0; triangle < mesh.primitiveCount(); ++triangle) {
        const glm::dvec3 area = areaOf(triangle);
        passed += glm::length(area);
        while (passed * points > total * (double(normals.size()) + 0.5)) {
            const glm::dvec3 normal = glm::normalize(area);
            if (std::ranges::any_of(normals, [&](glm::dvec3 other) { return glm::distance(normal, other) < 5e-4; }))
                return true;
            normals.push_back(normal);
        }
    }
    return false;
}

/// Instances lie in one array, so their addresses give their order.
std::vector<Batch> inStageOrder(std::vector<Batch> batches) {
    std::vector<std::pair<const Instance*, const Batch*>> turns;
    for (const Batch& batch : batches)
        for (const Instance* instance : batch.instances)
            turns.emplace_back(batch.partFor(instance), &batch);
    std::ranges::sort(turns);
    std::vector<Batch> runs;
    const Batch* last = nullptr;
    for (const auto& [instance, batch] : turns) {
        if (std::exchange(last, batch) != batch)
            runs.push_back({batch->mesh, {}, false, batch->firstPart});
        runs.back().instances.push_back(batch->firstPart ? batch->instances[0] : instance);
    }
    if (runs.size() <= std::max(mostSettledRuns, batches.size()))
        return runs;
    std::ranges::sort(batches, {}, [](const Batch& batch) { return batch.partFor(batch.instances.front()); });
    return batches;
}

} // namespace

BatchesInTurn CoincidenceSorter::sorted(std::vector<Batch> batches, const Quality& quality) {
    BatchesInTurn turns{.all = std::move(batches)};
    std::vector<const Batch*> surfaces;
    size_t triangles = 0;
    for (const Batch& batch : turns.all)
        if (batch.mesh->primitive != Primitive::Triangles) {
            turns.strokes.push_back(batch);
        } else if (!batch.isSeeThrough) {
            surfaces.push_back(&batch);
            triangles += trianglesOfBatch(batch);
        }
    size_t left = mostSettledTriangles;
    if (const auto budget = quality.draftPrimitives)
        left = std::min(left, *budget - std::min(triangles, *budget));

    // Small meshes come first, as their faces are the large ones. The camera has no say.
    std::ranges::sort(surfaces, {}, [](const Batch* batch) {
        return std::pair(trianglesOfPart(*batch), batch->partFor(batch->instances.front()));
    });
    std::vector<bool> isSettled(turns.all.size());
    for (const Batch* batch : surfaces)
        if (batch->chosen.empty() && trianglesOfBatch(*batch) <= left &&
            (trianglesOfPart(*batch) < fewestTrianglesToExamine ||
             m_hasFlats.get(batch->mesh, [&] { return hasFlatFaces(*batch->mesh); }))) {
            left -= trianglesOfBatch(*batch);
            isSettled[size_t(batch - turns.all.data())] = true;
        }
    for (size_t index = 0; index < turns.all.size(); ++index)
        if (const Batch& batch = turns.all[index]; batch.mesh->primitive == Primitive::Triangles && !batch.isSeeThrough)
            (isSettled[index] ? turns.depths : turns.plain).push_back(batch);
    turns.colours = inStageOrder(turns.depths);
    return turns;
}

DepthSetback::DepthSetback(const gl::Driver& driver, float hairs, float slope) : m_slope(slope) {
    // A hair covers three kinds of rounding: of positions, which is a share of the distance; of corners to the
    // rasteriser's grid, which is a share of the depth that a texel spans; and of the depth itself, in its last bits.
    constexpr double shareOfDistance = 2e-5;
    const float shareOfTexel = 4 * std::exp2(-float(std::min(driver.subpixelBits, 8)));
    constexpr float lastBits = 6;
    glDepthRange(hairs * shareOfDistance, 1);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(slope + hairs * shareOfTexel, (slope > 0 ? 4 : 0) + hairs * lastBits);
}

DepthSetback::~DepthSetback() {
    glDepthRange(0, 1);
    gl::setEnabled(GL_POLYGON_OFFSET_FILL, m_slope > 0);
    glPolygonOffset(m_slope, 4);
}

} // namespace oriel
