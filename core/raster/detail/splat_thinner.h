#pragma once

#include "core/base/weak_cache.h"
#include "core/scene/stage/stage.h"

#include <span>

namespace oriel {

/// Standard deviations from its centre at which even an opaque splat adds less than 1/255.
constexpr float splatReach = 3.33F;

/// What the colours and the order of splats depend on. All passes of a picture share it, and so agree on both.
struct SplatViewpoint {
    glm::dvec3 position{0};
    glm::dvec3 forward{0}; ///< Zero where depth is the distance.
    bool isParallel = false;
    /// For a draft: how many splats it can afford, and world-space planes, positive inside, around what it shows.
    std::optional<size_t> budget = {};
    std::vector<glm::dvec4> planes = {};

    bool operator==(const SplatViewpoint&) const = default;
};

/// Some splats of one run of a mesh.
struct SplatRun {
    const Instance* instance = nullptr;
    size_t first = 0;
    uint64_t members = 0; ///< A bit for each splat from the first on.
    /// Those of less weight than this stand for others that were left out, and must grow to it.
    float leastWeight = 0;
};

/// The product of its two longest standard deviations.
inline float splatArea(glm::vec3 scales) {
    return std::max({scales.x * scales.y, scales.y * scales.z, scales.z * scales.x});
}

/// How much it hides: its area times its opacity.
inline float splatWeight(const Splats& splats, size_t index) {
    return splatArea(splats.scales[index]) * splats.colours[index].a;
}

/// Chooses the splats of a draft, by priority sampling (Duffield, Lund and Thorup). Each has a priority: its weight
/// over a fixed random share. Those stay whose priority, as seen from the viewpoint, passes one threshold. So the
/// chance to stay is in proportion to the weight, up to certainty, and surfaces stay closed if the light ones grow.
class SplatThinner {
public:
    /// All of the stage's splats, unless the viewpoint has a budget.
    std::vector<SplatRun> runsFor(const Stage& stage, const SplatViewpoint& viewpoint);
    void dropOrphans() { m_rankings.dropOrphans(); }

private:
    struct Ranking {
        std::vector<float> priorities;
        std::vector<float> reaches; ///< For each run, how far its splats show beyond its box.
    };
    struct Candidate {
        SplatRun run;
        std::span<const float> priorities;
        float magnification; ///< From an area in the mesh's space to a solid angle.
    };

    static Ranking rank(const Mesh& mesh);
    std::vector<Candidate> inView(const Stage& stage, const SplatViewpoint& viewpoint);
    static float thresholdFor(const std::vector<Candidate>& candidates, size_t budget);

    WeakCache<Mesh, Ranking> m_rankings;
};

} // namespace oriel
