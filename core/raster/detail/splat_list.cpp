#include "core/raster/detail/splat_list.h"

#include "core/raster/detail/harmonics.h"

#include <glm/gtc/quaternion.hpp>

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace oriel {
namespace {

struct DepthKey {
    uint32_t key;
    uint32_t index;
};

/// A stable radix sort, several times as fast as a comparing one for a million splats.
void sortByKey(std::vector<DepthKey>& entries) {
    std::vector<DepthKey> sorted(entries.size());
    for (int shift = 0; shift < 32; shift += 8) {
        std::array<uint32_t, 256> starts{};
        for (const DepthKey& entry : entries)
            ++starts[(entry.key >> shift) & 255];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const DepthKey& entry : entries)
            sorted[starts[(entry.key >> shift) & 255]++] = entry;
        entries.swap(sorted);
    }
}

} // namespace

SplatList::SplatList(const std::vector<SplatRun>& runs, const SplatViewpoint& viewpoint, double unit) {
    uint32_t count = 0;
    for (const SplatRun& run : runs) {
        m_clusters.push_back({count});
        count += uint32_t(std::popcount(run.members));
    }
    m_splats.resize(count);
    tbb::parallel_for(size_t(0), runs.size(),
                      [&](size_t index) { place(runs[index], viewpoint, unit, m_clusters[index]); });
}

void SplatList::place(const SplatRun& run, const SplatViewpoint& viewpoint, double unit, Cluster& cluster) {
    const Mesh& mesh = *run.instance->mesh;
    const glm::dmat4& worldFromMesh = run.instance->worldFromMesh;
    // The user's transforms scale all axes alike. Mirrored through its centre, a Gaussian is the same.
    const double scale = glm::length(worldFromMesh[0]);
    const glm::mat3 axes = glm::dmat3(worldFromMesh) / scale;
    const glm::quat turn = glm::quat_cast(run.instance->isMirrored() ? -axes : axes);
    const glm::vec3 forward = viewpoint.forward;

    for (uint64_t rest = run.members; rest != 0; rest &= rest - 1) {
        const size_t index = run.first + size_t(std::countr_zero(rest));
        const glm::vec3 centre =
            (transformed(worldFromMesh, glm::dvec3(mesh.positions[index])) - viewpoint.position) / unit;
        const float depth = forward == glm::vec3(0) ? glm::length(centre) : glm::dot(centre, forward);
        float opacity = mesh.splats.colours[index].a;
        if (!(depth > 0) || opacity * 255 < 1)
            continue;

        glm::vec3 scales = mesh.splats.scales[index];
        if (splatWeight(mesh.splats, index) < run.leastWeight) {
            // Growing opaque costs nothing, so it comes first; but beyond a half, faint highlights would speckle.
            opacity = std::max(opacity, std::min(run.leastWeight / splatArea(scales), 0.5F));
            scales = glm::sqrt(scales * scales + std::max(run.leastWeight / opacity - splatArea(scales), 0.0F));
        }
        scales *= float(scale / unit);
        const float reach = splatReach * std::max({scales.x, scales.y, scales.z});
        const glm::vec4 own = mesh.splats.rotations[index];
        const glm::quat rotation = turn * glm::quat(own.w, own.x, own.y, own.z);
        const glm::vec3 direction = (viewpoint.isParallel ? forward : glm::normalize(centre)) * axes;
        m_splats[cluster.first + cluster.count++] = {centre,
                                                     depth,
                                                     scales,
                                                     reach,
                                                     {rotation.x, rotation.y, rotation.z, rotation.w},
                                                     {splatColour(mesh.splats, index, direction), opacity}};
        cluster.bounds.add(LocalBox{centre - reach, centre + reach});
        cluster.deepest = std::max(cluster.deepest, depth);
    }
}

std::vector<uint32_t> SplatList::backToFront(std::span<const glm::vec4> planes, SplatBlur blur) const {
    const auto blurReach = [&](float depth) { return splatReach * (blur.perDepth * depth + blur.fixed); };
    std::vector<DepthKey> entries;
    for (const Cluster& cluster : m_clusters) {
        const glm::vec4 margin(0, 0, 0, blurReach(cluster.deepest));
        if (cluster.count == 0 ||
            std::ranges::any_of(planes, [&](glm::vec4 plane) { return cluster.bounds.isBehind(plane + margin); }))
            continue;
        for (uint32_t index = cluster.first; index < cluster.first + cluster.count; ++index) {
            const PlacedSplat& splat = m_splats[index];
            const glm::vec4 centre(splat.centre, 1);
            const float reach = splat.reach + blurReach(splat.depth);
            // The bits of positive floats are in the order of their values.
            if (std::ranges::all_of(planes, [&](glm::vec4 plane) { return glm::dot(plane, centre) >= -reach; }))
                entries.push_back({~std::bit_cast<uint32_t>(splat.depth), index});
        }
    }
    sortByKey(entries);
    std::vector<uint32_t> order(entries.size());
    std::ranges::transform(entries, order.begin(), &DepthKey::index);
    return order;
}

} // namespace oriel
