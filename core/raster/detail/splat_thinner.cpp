#include "core/raster/detail/splat_thinner.h"

#include "core/raster/detail/draw_list.h"

#include <algorithm>
#include <functional>

namespace oriel {
namespace {

static_assert(Mesh::runLength == 64, "a run's members are the bits of one word");

/// Captures cover their surfaces many times over. Making up for all that is left out would only blur, and take longer.
constexpr float keptShareOfWeight = 0.25F;

size_t lengthOfRun(const Mesh& mesh, size_t first) {
    return std::min(Mesh::runLength, mesh.positions.size() - first);
}

std::vector<SplatRun> wholeRuns(const Stage& stage) {
    std::vector<SplatRun> runs;
    for (const Instance& instance : stage.instances())
        for (size_t first = 0; first < instance.mesh->splats.scales.size(); first += Mesh::runLength)
            runs.push_back({&instance, first, ~uint64_t(0) >> (Mesh::runLength - lengthOfRun(*instance.mesh, first))});
    return runs;
}

} // namespace

SplatThinner::Ranking SplatThinner::rank(const Mesh& mesh) {
    Ranking ranking{std::vector<float>(mesh.positions.size()), std::vector<float>(mesh.runs[0].size())};
    for (size_t index = 0; index < ranking.priorities.size(); ++index) {
        // Steps of the golden ratio spread evenly, so that neighbours are seldom left out together.
        const float share = (float(uint32_t(index) * 0x9E3779B9U) + 1) * 0x1p-32F;
        ranking.priorities[index] = splatWeight(mesh.splats, index) / share;
        float& reach = ranking.reaches[index / Mesh::runLength];
        const glm::vec3 scales = mesh.splats.scales[index];
        reach = std::max(reach, splatReach * std::max({scales.x, scales.y, scales.z}));
    }
    return ranking;
}

std::vector<SplatThinner::Candidate> SplatThinner::inView(const Stage& stage, const SplatViewpoint& viewpoint) {
    std::vector<Candidate> candidates;
    for (const Instance& instance : stage.instances()) {
        const Mesh& mesh = *instance.mesh;
        if (mesh.splats.empty())
            continue;
        const Ranking& ranking = m_rankings.get(instance.mesh, [&] { return rank(mesh); });
        const double scale = glm::length(instance.worldFromMesh[0]);
        for (size_t run = 0; run < ranking.reaches.size(); ++run) {
            const Box box = transformed(instance.worldFromMesh, mesh.runs[0][run]);
            const double reach = ranking.reaches[run] * scale;
            if (isOutside({box.min - reach, box.max + reach}, viewpoint.planes))
                continue;
            const double distance =
                viewpoint.isParallel ? stage.size()
                                     : std::max(glm::distance(box.centre(), viewpoint.position), 1e-6 * stage.size());
            const size_t first = run * Mesh::runLength;
            candidates.push_back({{&instance, first},
                                  std::span(ranking.priorities).subspan(first, lengthOfRun(mesh, first)),
                                  float(scale * scale / (distance * distance))});
        }
    }
    return candidates;
}

float SplatThinner::thresholdFor(const std::vector<Candidate>& candidates, size_t budget) {
    size_t total = 0;
    for (const Candidate& candidate : candidates)
        total += candidate.priorities.size();
    if (total <= budget)
        return 0;
    // A sample tells the quantile well enough.
    const size_t step = total / 16384 + 1;
    std::vector<float> sample;
    size_t next = 0;
    for (const Candidate& candidate : candidates) {
        for (; next < candidate.priorities.size(); next += step)
            sample.push_back(candidate.priorities[next] * candidate.magnification);
        next -= candidate.priorities.size();
    }
    const auto last = sample.begin() + std::ptrdiff_t(sample.size() * budget / total);
    std::nth_element(sample.begin(), last, sample.end(), std::greater());
    return *last;
}

std::vector<SplatRun> SplatThinner::runsFor(const Stage& stage, const SplatViewpoint& viewpoint) {
    if (!viewpoint.budget)
        return wholeRuns(stage);
    const std::vector<Candidate> candidates = inView(stage, viewpoint);
    const float threshold = thresholdFor(candidates, *viewpoint.budget);
    std::vector<SplatRun> runs;
    for (const Candidate& candidate : candidates) {
        SplatRun run = candidate.run;
        const float leastPriority = threshold / candidate.magnification;
        run.leastWeight = keptShareOfWeight * leastPriority;
        for (size_t member = 0; member < candidate.priorities.size(); ++member)
            run.members |= uint64_t(candidate.priorities[member] >= leastPriority) << member;
        if (run.members != 0)
            runs.push_back(run);
    }
    return runs;
}

} // namespace oriel
