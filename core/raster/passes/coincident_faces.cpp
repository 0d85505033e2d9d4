#include "core/raster/passes/coincident_faces.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr size_t mostTrianglesOfSettledMesh = 250'000;
constexpr size_t mostSettledTriangles = 1'500'000;
/// Calls to draw, beyond which copies of a mesh stay together, and take the turn of the first.
constexpr size_t mostSettledRuns = 5000;

size_t trianglesOfBatch(const Batch& batch) {
    return batch.mesh->primitiveCount() * batch.instances.size();
}

/// The most triangles of a mesh that is settled. Small meshes come first, as it is their large faces that coincide.
size_t largestSettledMesh(std::vector<const Batch*> surfaces, const Quality& quality) {
    std::ranges::sort(surfaces, {}, [](const Batch* batch) { return batch->mesh->primitiveCount(); });
    size_t all = 0;
    for (const Batch* batch : surfaces)
        all += trianglesOfBatch(*batch);
    const size_t budget = quality.draftPrimitives.value_or(all + mostSettledTriangles);
    size_t left = std::min(budget - std::min(all, budget), mostSettledTriangles);
    for (const Batch* batch : surfaces) {
        if (trianglesOfBatch(*batch) > left)
            return std::min(batch->mesh->primitiveCount() - 1, mostTrianglesOfSettledMesh);
        left -= trianglesOfBatch(*batch);
    }
    return mostTrianglesOfSettledMesh;
}

/// Instances lie in one array, so their addresses give their order.
std::vector<Batch> inStageOrder(std::vector<Batch> batches) {
    std::vector<std::pair<const Instance*, const Batch*>> turns;
    for (const Batch& batch : batches)
        for (const Instance* instance : batch.instances)
            turns.emplace_back(instance, &batch);
    std::ranges::sort(turns);
    std::vector<Batch> runs;
    const Batch* last = nullptr;
    for (const auto& [instance, batch] : turns) {
        if (std::exchange(last, batch) != batch)
            runs.push_back({batch->mesh, {}});
        runs.back().instances.push_back(instance);
    }
    if (runs.size() <= std::max(mostSettledRuns, batches.size()))
        return runs;
    std::ranges::sort(batches, {}, [](const Batch& batch) { return batch.instances.front(); });
    return batches;
}

} // namespace

BatchesInTurn BatchesInTurn::of(std::vector<Batch> batches, const Quality& quality) {
    BatchesInTurn turns{.all = std::move(batches)};
    std::vector<const Batch*> surfaces;
    for (const Batch& batch : turns.all)
        if (batch.mesh->primitive != Primitive::Triangles)
            turns.strokes.push_back(batch);
        else if (!batch.isSeeThrough)
            surfaces.push_back(&batch);
    const size_t largest = largestSettledMesh(surfaces, quality);
    for (const Batch* batch : surfaces)
        (batch->mesh->primitiveCount() <= largest ? turns.depths : turns.plain).push_back(*batch);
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
