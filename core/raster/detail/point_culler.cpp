// A point is a disc at one depth, cut from a square. The first pass notes that depth at the texels which the disc
// surely fills, and the second keeps a point if it is not beyond the noted depth at some texel that its square may
// touch. `slack` covers the driver's rounding, so no point that changes a sample is dropped.
#include "core/raster/detail/point_culler.h"

#include <tbb/parallel_for.h>

namespace oriel {
namespace {

class PointCuller {
public:
    PointCuller(const Mesh& cloud, const CullingView& view, const PointSizes& sizes)
        : m_cloud(cloud), m_size(view.size), m_sizes(sizes), m_texelFromMesh(view.texelFromNear() * view.nearFromMesh),
          m_noise(view.roundingNoise(cloud.bounds())), m_grid(view.grid),
          m_sampleReach(view.samples.size() > 1 ? 0.71F : 0), m_depths(size_t(m_size.x) * size_t(m_size.y)) {
        for (size_t step = 0; step < m_sizeOfStep.size(); ++step)
            m_sizeOfStep[step] =
                sizes.perWidth * sizes.widths.narrowest * std::exp2(float(step) / PointWidths::stepsPerDoubling);
    }

    void hideBehind(size_t point) {
        const Disc disc = discOf(point);
        // The driver drops a point whose centre is out of view.
        if (!disc.isTested ||
            glm::any(glm::lessThan(glm::min(disc.centre, glm::vec2(m_size) - disc.centre), glm::vec2(disc.slack))))
            return;
        const float radius = std::max(disc.radius - disc.slack - m_sampleReach, 0.0F);
        const auto [first, end] = texelsWithin(disc.centre, radius);
        for (int y = first.y; y < end.y; ++y)
            for (int x = first.x; x < end.x; ++x) {
                const glm::vec2 offset = glm::vec2(x, y) + 0.5F - disc.centre;
                std::atomic<float>& noted = m_depths[size_t(y) * size_t(m_size.x) + size_t(x)];
                // Losing a race to another thread only keeps a few more points.
                if (disc.nearness - disc.depthSlack > noted.load(relaxed) && glm::dot(offset, offset) < radius * radius)
                    noted.store(disc.nearness - disc.depthSlack, relaxed);
            }
    }

    bool shows(size_t point) const {
        const Disc disc = discOf(point);
        if (!disc.isTested)
            return true;
        const float radius = disc.radius + disc.slack + m_sampleReach;
        const float roundRadius = disc.radius > 1.3F ? radius : 2 * widestTested; // The smallest points stay square.
        const auto [first, end] = texelsWithin(disc.centre, radius);
        for (int y = first.y; y < end.y; ++y)
            for (int x = first.x; x < end.x; ++x)
                if (const glm::vec2 offset = glm::vec2(x, y) + 0.5F - disc.centre;
                    disc.nearness + disc.depthSlack >=
                        m_depths[size_t(y) * size_t(m_size.x) + size_t(x)].load(relaxed) &&
                    glm::dot(offset, offset) <= roundRadius * roundRadius)
                    return true;
        return false;
    }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;
    static constexpr float widestTested = 12; // Texels.

    struct Disc {
        glm::vec2 centre;
        float radius;
        float nearness; ///< From the far plane.
        float slack;
        float depthSlack;
        bool isTested;
    };

    Disc discOf(size_t point) const {
        const glm::vec3 at = m_cloud.positions[point];
        const glm::vec4 seen =
            m_texelFromMesh[0] * at.x + m_texelFromMesh[1] * at.y + m_texelFromMesh[2] * at.z + m_texelFromMesh[3];
        const float perW = 1 / seen.w;
        const float closed = m_sizes.widths.steps.empty() ? 0 : m_sizeOfStep[m_sizes.widths.steps[point]] * perW;
        const float size = std::max(std::min(closed, m_sizes.most), m_sizes.least);
        return {glm::vec2(seen) * perW,   size / 2,
                1 - seen.z * perW,        0.01F + 2 * m_grid + m_noise.x * perW,
                5e-7F + m_noise.y * perW, seen.w > 0 && seen.z * perW > 1e-5F && size <= widestTested};
    }

    /// The first and the end of those whose centres are that near along both axes.
    std::pair<glm::ivec2, glm::ivec2> texelsWithin(glm::vec2 centre, float reach) const {
        const auto firstAfter = [&](glm::vec2 place) {
            return glm::ivec2(glm::clamp(place + 0.5F, glm::vec2(0), glm::vec2(m_size)));
        };
        return {firstAfter(centre - reach), firstAfter(centre + reach)};
    }

    const Mesh& m_cloud;
    glm::ivec2 m_size;
    const PointSizes& m_sizes;
    glm::mat4 m_texelFromMesh;
    glm::vec2 m_noise;
    float m_grid;
    float m_sampleReach; ///< From a texel's centre to its corner, where it has several samples.
    std::array<float, 256> m_sizeOfStep{};
    std::vector<std::atomic<float>> m_depths;
};

} // namespace

std::vector<uint32_t> cullPoints(const Mesh& cloud, std::span<const PrimitiveRange> ranges, const CullingView& view,
                                 const PointSizes& sizes) {
    const std::vector<PrimitiveRange> pieces = cutUp(ranges, 32'768);
    PointCuller culler(cloud, view, sizes);
    tbb::parallel_for(size_t(0), pieces.size(), [&](size_t piece) {
        for (size_t point = pieces[piece].first; point < pieces[piece].end(); ++point)
            culler.hideBehind(point);
    });
    std::vector<std::vector<uint32_t>> shown(pieces.size());
    tbb::parallel_for(size_t(0), pieces.size(), [&](size_t piece) {
        for (size_t point = pieces[piece].first; point < pieces[piece].end(); ++point)
            if (culler.shows(point))
                shown[piece].push_back(uint32_t(point));
    });
    std::vector<uint32_t> indices;
    for (const std::vector<uint32_t>& ofPiece : shown)
        indices.insert(indices.end(), ofPiece.begin(), ofPiece.end());
    return indices;
}

} // namespace oriel
