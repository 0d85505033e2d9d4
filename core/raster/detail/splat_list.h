#pragma once

#include "core/raster/detail/splat_thinner.h"

namespace oriel {

/// As splat.vert takes it: in the world's axes, with the viewpoint at zero and the stage's size as the unit.
struct PlacedSplat {
    glm::vec3 centre;
    float depth; ///< As Camera::depthOf measures it.
    glm::vec3 scales;
    float reach;        ///< It shows no farther than this from its centre, before it is blurred.
    glm::vec4 rotation; ///< x, y, z, w.
    glm::vec4 colour;   ///< Display values, and opacity.
};

/// The standard deviation of the blur that every splat gets, in the list's space.
struct SplatBlur {
    float perDepth = 0;
    float fixed = 0;
};

/// The splats of all models together, placed and coloured for one viewpoint.
class SplatList {
public:
    SplatList(const std::vector<SplatRun>& runs, const SplatViewpoint& viewpoint, double unit);

    const PlacedSplat& operator[](uint32_t index) const { return m_splats[index]; }
    /// Those that may show on the positive side of all the planes, which have unit normals. The deepest comes first,
    /// and any two come in the same order whatever the planes are.
    std::vector<uint32_t> backToFront(std::span<const glm::vec4> planes, SplatBlur blur) const;

private:
    /// Neighbours, which can be culled together.
    struct Cluster {
        uint32_t first = 0;
        uint32_t count = 0;
        LocalBox bounds = {}; ///< With the splats' reach.
        float deepest = 0;
    };

    void place(const SplatRun& run, const SplatViewpoint& viewpoint, double unit, Cluster& cluster);

    std::vector<PlacedSplat> m_splats;
    std::vector<Cluster> m_clusters;
};

} // namespace oriel
