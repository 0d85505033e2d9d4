#include "core/raster/detail/draw_list.h"

#include "core/raster/passes/pass.h"
#include "core/scene/query/clouds.h"
#include "core/view/clouds/cloud_look.h"
#include "core/view/clouds/colouring.h"

#include <tuple>

namespace oriel {
namespace {

/// Larger meshes gain more from being culled in parts than from sharing a call.
constexpr size_t mostInstancedPrimitives = 4096;

/// In a draft, points are unlit and never culled singly, and take about half as long.
size_t primitivesPerTriangle(const Mesh& mesh) {
    return mesh.primitive == Primitive::Points ? 2 : 1;
}

size_t primitivesInView(const Batch& batch, std::span<const glm::dvec4> planes) {
    size_t count = 0;
    std::vector<PrimitiveRange> ranges;
    for (const Instance* instance : batch.instances) {
        batch.findVisibleRanges(*instance, planes, ranges);
        count += primitivesIn(ranges);
    }
    return count / primitivesPerTriangle(*batch.mesh);
}

/// None for a curved camera.
std::vector<glm::dvec4> planesAroundView(const Frame& frame, const Camera& camera) {
    const auto frustum = camera.frustum();
    if (!frustum)
        return {};
    const Pass view{&frame, nullptr, camera.placement.location, camera.placement.axes(), *frustum, frame.drawnRange};
    // Only the points within a profile's slice count against the budget.
    const auto slice = frame.shading == Shading::Profile ? sliceIn(frame) : std::nullopt;
    return slice ? view.boundingPlanes(*slice) : view.boundingPlanes();
}

void fitBudget(std::vector<Batch>& batches, const Frame& frame, const std::vector<glm::dvec4>& planes,
               DetailLevels& levels, size_t budget) {
    struct Reducible {
        Batch* batch;
        DetailLevels::Levels levels;
        size_t next;
        size_t inView;
    };
    // The mesh with most primitives for its size gives way first, which evens out the size of triangles.
    std::multimap<double, Reducible, std::greater<>> queue;
    const auto enqueue = [&](Reducible entry) {
        const Box& bounds = entry.batch->instances[0]->bounds;
        const double size = std::max(bounds.diagonal() / frame.stage->size(), 1e-9);
        if (entry.inView > 0 && entry.next < entry.levels.size())
            queue.emplace(double(entry.batch->mesh->primitiveCount()) / (size * size), std::move(entry));
    };
    size_t total = 0;
    for (Batch& batch : batches) {
        const size_t inView = primitivesInView(batch, planes);
        total += inView;
        enqueue({&batch, levels.of(batch.mesh), 0, inView});
    }
    while (total > budget && !queue.empty()) {
        Reducible entry = std::move(queue.extract(queue.begin()).mapped());
        entry.batch->mesh = entry.levels[entry.next++];
        total -= std::exchange(entry.inView, primitivesInView(*entry.batch, planes));
        total += entry.inView;
        enqueue(std::move(entry));
    }
}

struct HugeScan {
    const Instance& instance;
    Clusters clusters;
    bool isSeeThrough;
};

/// The least allowance, from the given one up, with which the scans keep to a budget.
CellAllowance allowanceWithin(size_t budget, const std::vector<HugeScan>& scans, const CellAllowance& least,
                              std::span<const glm::dvec4> planes) {
    const auto fits = [&](double doublings) {
        size_t total = 0;
        for (const HugeScan& scan : scans) {
            const size_t perTriangle = primitivesPerTriangle(*scan.instance.mesh);
            const ClusterChoice choice(scan.instance, scan.clusters, least.times(std::exp2(doublings)), planes);
            if (total += choice.count((budget - total) * perTriangle) / perTriangle; total >= budget)
                return false;
        }
        return true;
    };
    double enough = 8;
    for (const double step : {4.0, 2.0, 1.0, 0.5, 0.25})
        enough -= fits(enough - step) ? step : 0;
    return least.times(std::exp2(enough));
}

/// Within a budget, the scans share it with the batches.
void addScans(std::vector<Batch>& batches, const std::vector<HugeScan>& scans, CellAllowance allowance,
              std::span<const glm::dvec4> planes, std::optional<size_t> budget) {
    if (budget) {
        size_t taken = 0;
        for (const Batch& batch : batches)
            taken += primitivesInView(batch, planes);
        allowance = allowanceWithin(*budget - std::min(taken, *budget / 2), scans, allowance, planes);
    }
    for (const HugeScan& scan : scans)
        std::ranges::move(ClusterChoice(scan.instance, scan.clusters, allowance, planes).batches(scan.isSeeThrough),
                          std::back_inserter(batches));
}

} // namespace

std::vector<Batch> drawList(const Frame& frame, const Camera& camera, DetailLevels& levels, PartCrowds& crowds,
                            std::optional<size_t> budget, const std::optional<CellAllowance>& allowance) {
    const std::vector<glm::dvec4> planes = budget ? planesAroundView(frame, camera) : std::vector<glm::dvec4>();
    const DrawnParts parts = crowds.partsOf(frame, camera, planes, budget);
    std::vector<Batch> batches;
    std::vector<HugeScan> scans;
    std::map<std::pair<const Mesh*, bool>, size_t> shared;
    for (const Instance* single : parts.singles) {
        const Instance& instance = *single;
        if (!instance.mesh->splats.empty()) // SplatPainter draws those.
            continue;
        const bool isSeeThrough =
            showsMaterials(frame.shading) && instance.reflector < 0 && instance.material().isSeeThrough();

        // A profile shows only cuts, and those of a cloud are made of its own points.
        if (frame.shading == Shading::Profile && !isCloud(*instance.mesh))
            continue;
        // A level has one point of each cell, which would seldom lie within a thin slice.
        const bool mayCoarsen = allowance && (budget || !isCloud(*instance.mesh) || !sliceIn(frame));
        if (const auto clusters = mayCoarsen ? clustersOf(*instance.scene, *instance.mesh) : std::nullopt) {
            scans.push_back({instance, *clusters, isSeeThrough});
            continue;
        }
        size_t index = batches.size();
        if (!isSeeThrough && instance.reflector < 0 && instance.mesh->primitiveCount() <= mostInstancedPrimitives)
            index = shared.try_emplace({instance.mesh.get(), instance.isMirrored()}, index).first->second;
        if (index == batches.size())
            batches.push_back({instance.mesh, {}, isSeeThrough});
        batches[index].instances.push_back(&instance);
    }
    const std::optional<Colouring> colouring = parts.groups.empty() ? std::nullopt : Colouring::of(frame);
    for (const PartGroup* group : parts.groups) {
        const bool isRecoloured = colouring && colouring->appliesTo(*group->firstPart().mesh);
        const Instance& instance = group->instance(showsMaterials(frame.shading) && !isRecoloured);
        batches.push_back({instance.mesh,
                           {&instance},
                           showsMaterials(frame.shading) && instance.material().isSeeThrough(),
                           &group->firstPart()});
    }
    if (budget)
        fitBudget(batches, frame, planes, levels, scans.empty() ? *budget : *budget / 2);
    if (allowance && !scans.empty())
        addScans(batches, scans, *allowance, planes, budget);

    // Solids go from near to far, so that hidden ones are not shaded; unless changing materials would cost more.
    const bool byMaterial = batches.size() > 500;
    std::ranges::stable_sort(batches, {}, [&](const Batch& batch) {
        const double distance = camera.depthOf(batch.instances[0]->bounds.centre());
        if (batch.isSeeThrough)
            return std::pair(1, -distance);
        return std::pair(0, byMaterial ? double(batch.mesh->material) : distance);
    });
    return batches;
}

} // namespace oriel
