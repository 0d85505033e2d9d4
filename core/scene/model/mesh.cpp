#include "core/scene/model/mesh.h"

#include "core/base/colour.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <tbb/parallel_reduce.h>

namespace oriel {

void Mesh::buildRuns() {
    const size_t count = primitiveCount();
    std::vector<LocalBox> finest((count + runLength - 1) / runLength);
    tbb::parallel_for(tbb::blocked_range<size_t>(0, finest.size(), 2048), [&](const auto& some) {
        for (size_t run = some.begin(); run < some.end(); ++run) {
            const size_t end = std::min(count, (run + 1) * runLength) * corners();
            LocalBox box;
            for (size_t corner = run * runLength * corners(); corner < end; ++corner)
                box.add(positions[indices.empty() ? corner : indices[corner]]);
            finest[run] = box;
        }
    });
    runs = {std::move(finest)};
    while (runs.back().size() > 1) {
        const Array<LocalBox> below = runs.back();
        std::vector<LocalBox> level((below.size() + runFanOut - 1) / runFanOut);
        for (size_t run = 0; run < below.size(); ++run)
            level[run / runFanOut].add(below[run]);
        runs.emplace_back(std::move(level));
    }
}

uint32_t highestIndex(std::span<const uint32_t> indices) {
    const auto higher = [](uint32_t one, uint32_t other) { return std::max(one, other); };
    const auto highestOf = [&](const tbb::blocked_range<size_t>& some, uint32_t known) {
        return std::reduce(indices.data() + some.begin(), indices.data() + some.end(), known, higher);
    };
    const tbb::blocked_range<size_t> all(0, indices.size(), 1 << 18);
    return all.is_divisible() ? tbb::parallel_reduce(all, 0U, highestOf, higher) : highestOf(all, 0);
}

glm::u8vec4 packedColour(glm::vec4 linear) {
    const glm::vec4 clamped = glm::clamp(linear, 0.0F, 1.0F);
    return glm::u8vec4(glm::vec4(srgbFromLinear(glm::vec3(clamped)), clamped.a) * 255.0F + 0.5F);
}

} // namespace oriel
