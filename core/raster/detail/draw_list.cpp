#include "core/raster/detail/draw_list.h"

#include "core/raster/passes/pass.h"
#include "core/scene/query/clouds.h"
#include "core/view/clouds/cloud_look.h"

#include <tuple>

namespace oriel {
namespace {

/// Larger meshes gain more from being culled in parts than from sharing a call.
constexpr size_t mostInstancedPrimitives = 4096;

class RangeFinder {
public:
    RangeFinder(const Mesh& mesh, std::vector<PrimitiveRange>& ranges) : m_mesh(mesh), m_ranges(ranges) {}

    std::vector<glm::dvec4> planes; ///< In the mesh's space.

    void visit(size_t level, size_t run) {
        const LocalBox& local = m_mesh.runs[level][run];
        const Box box{local.min, local.max};
        if (isOutside(box, planes))
            return;
        const auto holdsAll = [&](const glm::dvec4& plane) { return box.isBehind(-plane); };
        if (level > 0 && !std::ranges::all_of(planes, holdsAll)) {
            for (size_t child = run * Mesh::runFanOut;
                 child < std::min((run + 1) * Mesh::runFanOut, m_mesh.runs[level - 1].size()); ++child)
                visit(level - 1, child);
            return;
        }
        const size_t first = run * Mesh::runSpan(level);
        const size_t end = std::min(first + Mesh::runSpan(level), m_mesh.primitiveCount());
        if (!m_ranges.empty() && m_ranges.back().first + m_ranges.back().count + Mesh::runLength >= first)
            m_ranges.back().count = end - m_ranges.back().first;
        else
            m_ranges.push_back({first, end - first});
    }

private:
    const Mesh& m_mesh;
    std::vector<PrimitiveRange>& m_ranges;
};

size_t primitivesInView(const Batch& batch, const std::vector<glm::dvec4>& planes) {
    size_t count = 0;
    std::vector<PrimitiveRange> ranges;
    for (const Instance* instance : batch.instances) {
        findVisibleRanges(*batch.mesh, instance->worldFromMesh, planes, ranges);
        count += primitivesIn(ranges);
    }
    // Points are unlit and never culled singly, and take about half as long.
    return batch.mesh->primitive == Primitive::Points ? count / 2 : count;
}

void fitBudget(std::vector<Batch>& batches, const Frame& frame, const Camera& camera, DetailLevels& levels,
               size_t budget) {
    std::vector<glm::dvec4> planes;
    if (const auto frustum = camera.frustum()) {
        const Pass view{&frame,   nullptr,         camera.placement.location, camera.placement.axes(),
                        *frustum, frame.drawnRange};
        // Only the points within a profile's slice count against the budget.
        const auto slice = frame.shading == Shading::Profile ? sliceIn(frame) : std::nullopt;
        planes = slice ? view.boundingPlanes(*slice) : view.boundingPlanes();
    }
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

} // namespace

size_t primitivesIn(std::span<const PrimitiveRange> ranges) {
    size_t count = 0;
    for (const PrimitiveRange& range : ranges)
        count += range.count;
    return count;
}

std::vector<PrimitiveRange> cutUp(std::span<const PrimitiveRange> ranges, size_t longest) {
    std::vector<PrimitiveRange> pieces;
    for (const PrimitiveRange& range : ranges)
        for (size_t done = 0; done < range.count; done += longest)
            pieces.push_back({range.first + done, std::min(longest, range.count - done)});
    return pieces;
}

void findVisibleRanges(const Mesh& mesh, const glm::dmat4& worldFromMesh, std::span<const glm::dvec4> planes,
                       std::vector<PrimitiveRange>& ranges) {
    ranges.clear();
    RangeFinder finder(mesh, ranges);
    finder.planes.reserve(planes.size());
    for (const glm::dvec4& plane : planes)
        finder.planes.push_back(plane * worldFromMesh);
    finder.visit(mesh.runs.size() - 1, 0);
}

std::vector<Batch> drawList(const Frame& frame, const Camera& camera, DetailLevels& levels,
                            std::optional<size_t> budget) {
    const Stage& stage = *frame.stage;
    std::vector<Batch> batches;
    std::map<std::pair<const Mesh*, bool>, size_t> shared;
    for (const Instance& instance : stage.instances()) {
        if (!instance.mesh->splats.empty()) // SplatPainter draws those.
            continue;
        const bool isSeeThrough =
            showsMaterials(frame.shading) && instance.reflector < 0 && instance.material().isSeeThrough();

        // A profile shows only cuts, and those of a cloud are made of its own points.
        if (frame.shading == Shading::Profile && !isCloud(*instance.mesh))
            continue;
        size_t index = batches.size();
        if (!isSeeThrough && instance.reflector < 0 && instance.mesh->primitiveCount() <= mostInstancedPrimitives)
            index = shared.try_emplace({instance.mesh.get(), instance.isMirrored()}, index).first->second;
        if (index == batches.size())
            batches.push_back({instance.mesh, {}, isSeeThrough});
        batches[index].instances.push_back(&instance);
    }
    if (budget)
        fitBudget(batches, frame, camera, levels, *budget);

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
