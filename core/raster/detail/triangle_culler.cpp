// A coarse rasteriser that only decides which triangles the real one need see.
//
// The first pass finds, for each small triangle, the samples that it may cover. Where it surely covers one, it also
// notes there the depth of its farthest corner: whatever lies beyond that is hidden. The second pass keeps a triangle
// if, at one of its samples, its nearest corner is not beyond the noted depth. "May" and "surely" differ by `doubt`,
// which bounds how far the driver's rounding of corners can move an edge function; large triangles, and those that
// cross the near plane, are kept untested. So no triangle that changes a sample is dropped.
#include "core/raster/detail/triangle_culler.h"

#include <tbb/parallel_for.h>

#include <utility>

namespace oriel {
namespace {

constexpr size_t trianglesPerPiece = 32'768;

constexpr float widestTested = 12; // Texels.

/// A sample that a triangle may cover.
struct CoveredSample {
    static constexpr uint32_t untested = ~0U;

    uint32_t triangle;
    uint32_t sample;
    float nearest;
};

/// Every test errs towards keeping a triangle, so the picture does not change.
class TriangleCuller {
public:
    TriangleCuller(const Mesh& mesh, const CullingView& view)
        : m_mesh(mesh), m_view(view), m_hides(view.hides[0], view.hides[1]),
          m_texelFromMesh(view.texelFromNear() * view.nearFromMesh), m_noise(view.roundingNoise(mesh.bounds()).x),
          m_depths(size_t(view.size.x) * size_t(view.size.y) * view.samples.size()) {}

    size_t sampleCount() const { return m_depths.size(); }
    size_t mostHitsOfOne() const { return size_t(widestTested + 2) * size_t(widestTested + 2) * m_view.samples.size(); }

    /// Writes from `hit` on, and returns the new end.
    CoveredSample* test(uint32_t triangle, CoveredSample* hit) {
        std::array<glm::vec4, 3> corners; // Texels, depth from 0 to 1, and one over w.
        for (size_t corner = 0; corner < 3; ++corner) {
            const glm::vec3 at = m_mesh.positions[m_mesh.indices[3 * size_t(triangle) + corner]];
            const glm::vec4 seen =
                m_texelFromMesh[0] * at.x + m_texelFromMesh[1] * at.y + m_texelFromMesh[2] * at.z + m_texelFromMesh[3];
            corners[corner] = glm::vec4(glm::vec3(seen), 1) * (1 / seen.w);
        }
        const auto [a, b, c] = corners;
        const glm::vec4 least = glm::min(glm::min(a, b), c);
        const glm::vec4 most = glm::max(glm::max(a, b), c);
        const float slack = 0.6F * m_view.grid + m_noise * most.w;
        if (!(least.z > 0 && least.w > 0 && std::max(most.x - least.x, most.y - least.y) + slack < widestTested)) {
            *hit = {triangle, CoveredSample::untested, 0};
            return hit + 1;
        }

        const auto firstSampleFrom = [&](glm::vec2 texel) {
            return glm::ivec2(glm::clamp(texel + 1.0F, glm::vec2(0), glm::vec2(m_view.size)));
        };
        const float doubt = 2 * slack * (most.x - least.x + most.y - least.y + 4 * slack);
        for (size_t index = 0; index < m_view.samples.size(); ++index) {
            const glm::vec2 offset = m_view.samples[index];
            const glm::ivec2 first = firstSampleFrom(glm::vec2(least) - slack - offset);
            const glm::ivec2 end = firstSampleFrom(glm::vec2(most) + slack - offset);
            for (int y = first.y; y < end.y; ++y)
                for (int x = first.x; x < end.x; ++x) {
                    const glm::vec2 at = glm::vec2(x, y) + offset;
                    const auto side = [&](glm::vec2 from, glm::vec2 to) {
                        return (from.x - at.x) * (to.y - at.y) - (from.y - at.y) * (to.x - at.x);
                    };
                    const glm::vec3 sides(side(a, b), side(b, c), side(c, a));
                    const float low = std::min(std::min(sides.x, sides.y), sides.z);
                    const float high = std::max(std::max(sides.x, sides.y), sides.z);

                    const auto sample = uint32_t(size_t(y * m_view.size.x + x) * m_view.samples.size() + index);
                    // No branches here, as none could be predicted.
                    *hit = {triangle, sample, least.z};
                    hit += int(std::max(low, -high) >= -doubt);
                    const bool hides = std::max(low * m_hides[0], -high * m_hides[1]) > doubt;
                    hideBeyond(sample, float(hides) * (1 - most.z));
                }
        }
        return hit;
    }

    bool shows(const CoveredSample& hit) const {
        return hit.sample == CoveredSample::untested || 1 - hit.nearest + 1e-6F >= m_depths[hit.sample].load(relaxed);
    }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;

    /// Losing a race to another thread only keeps a few more triangles.
    void hideBeyond(uint32_t sample, float depth) {
        m_depths[sample].store(std::max(m_depths[sample].load(relaxed), depth), relaxed);
    }

    const Mesh& m_mesh;
    const CullingView& m_view;
    glm::vec2 m_hides;
    glm::mat4 m_texelFromMesh;
    float m_noise;                            ///< What rounding may add to a position, in texels times w.
    std::vector<std::atomic<float>> m_depths; ///< From the far plane.
};

} // namespace

glm::dmat4 CullingView::texelFromNear() const {
    const glm::dvec3 half(glm::dvec2(size) / 2.0, 0.5);
    return glm::scale(glm::translate(glm::dmat4(1), half), half) * clipFromNear;
}

glm::vec2 CullingView::roundingNoise(const LocalBox& bounds) const {
    const auto magnitudes = [](glm::dmat4 m) {
        return glm::dmat4(glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2]), glm::abs(m[3]));
    };
    const glm::dvec4 farthest(glm::max(glm::abs(bounds.min), glm::abs(bounds.max)), 1);
    const glm::dvec4 noise = 3e-7 * (magnitudes(texelFromNear()) * (magnitudes(nearFromMesh) * farthest));
    return {std::max(noise.x, noise.y), noise.z + noise.w};
}

std::vector<uint32_t> cullTriangles(const Mesh& mesh, std::span<const PrimitiveRange> ranges, const CullingView& view) {
    const std::vector<PrimitiveRange> pieces = cutUp(ranges, trianglesPerPiece);
    std::vector<std::vector<CoveredSample>> hits(pieces.size());
    TriangleCuller culler(mesh, view);
    tbb::parallel_for(size_t(0), pieces.size(), [&](size_t piece) {
        std::vector<CoveredSample> room(trianglesPerPiece + culler.mostHitsOfOne());
        CoveredSample* end = room.data();
        for (size_t index = 1; index <= pieces[piece].count; ++index) {
            end = culler.test(uint32_t(pieces[piece].first + index - 1), end);
            if (index == pieces[piece].count || end > &room[trianglesPerPiece])
                hits[piece].insert(hits[piece].end(), room.data(), std::exchange(end, room.data()));
        }
    });

    std::vector<uint32_t> indices;
    indices.reserve(3 * std::min(primitivesIn(ranges), culler.sampleCount()));
    std::optional<uint32_t> last;
    for (const std::vector<CoveredSample>& ofPiece : hits)
        for (const CoveredSample& hit : ofPiece)
            if (hit.triangle != last && culler.shows(hit)) {
                const uint32_t* corners = &mesh.indices[3 * size_t(hit.triangle)];
                indices.insert(indices.end(), corners, corners + 3);
                last = hit.triangle;
            }
    return indices;
}

} // namespace oriel
