// Each sample keeps the greatest of the keys of the triangles that cover it. A key has the nearness in its upper half
// and the triangle's code in its lower, so the nearest wins, then the last, whichever thread comes first.
//
// The driver rounds corners to its grid, and this does not. So triangles are widened by as much as that rounding can
// move an edge, which leaves no crack beside those that the driver draws.
#include "core/raster/detail/visibility_buffer.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <bit>
#include <cstring>

namespace oriel {
namespace {

constexpr auto blockSide = size_t(VisibleTriangles::blockSide);
constexpr size_t blockArea = blockSide * blockSide;
constexpr float widestSmallTriangle = 10; // Texels.

// Where it pays.
constexpr float mostSamplesInUsualBox = 16;
constexpr size_t fewestTrianglesPerBlock = 3;

/// Whether most of some evenly spread triangles are small on the screen.
bool isDense(const Mesh& mesh, std::span<const PrimitiveRange> pieces, const glm::mat4& texelFromMesh, size_t samples) {
    constexpr size_t probes = 64;
    size_t small = 0;
    for (size_t probe = 0; probe < probes; ++probe) {
        const PrimitiveRange& piece = pieces[probe * pieces.size() / probes];
        LocalBox box;
        for (size_t corner = 0; corner < 3; ++corner) {
            const size_t triangle = piece.first + probe * 97 % piece.count;
            const glm::vec4 seen = texelFromMesh * glm::vec4(mesh.positions[mesh.vertex(triangle, corner)], 1);
            box.add(glm::vec3(seen) / seen.w);
        }
        const glm::vec2 size = box.size();
        small += size_t(size.x * size.y * float(samples) < mostSamplesInUsualBox &&
                        std::max(size.x, size.y) < widestSmallTriangle);
    }
    return 3 * small > 2 * probes;
}

using FourFloats = float __attribute__((vector_size(16)));
using FourInts = int __attribute__((vector_size(16)));

struct SampleHit {
    int column;
    int row;
    float depth;
    uint32_t code;
};

/// A run of triangles on the screen. Loops over its lists have a fixed length and no branches, so that the compiler
/// does several triangles at once.
struct ScreenRun {
    static constexpr size_t length = Mesh::runLength;
    template <class T>
    using List = std::array<T, length>;

    std::array<List<float>, 3> x, y, depth, inverseW; ///< By corner.
    List<float> left, right, bottom, top;
    List<float> slack;   ///< Texels by which the driver may place a corner differently.
    List<float> winding; ///< 1 for counter-clockwise, −1 for clockwise, and 0 for one that is not drawn here.
    List<int> isLeftOver;

    /// Of the corner that lies opposite the edge between these two, at four places; positive within the widened edge.
    FourFloats weightOf(size_t triangle, size_t from, size_t to, FourFloats placeX, FourFloats placeY) const {
        const float alongX = (x[to][triangle] - x[from][triangle]) * winding[triangle];
        const float alongY = (y[to][triangle] - y[from][triangle]) * winding[triangle];
        return alongX * (placeY - y[from][triangle]) - alongY * (placeX - x[from][triangle]) +
               slack[triangle] * (std::abs(alongX) + std::abs(alongY));
    }
};

class SmallTriangleRasteriser {
public:
    SmallTriangleRasteriser(const Mesh& mesh, const CullingView& view, const glm::mat4& texelFromMesh, glm::ivec2 shift)
        : m_mesh(mesh), m_view(view), m_texelFromMesh(texelFromMesh), m_noise(view.roundingNoise(mesh.bounds()).x),
          m_start(shift), m_end(shift + view.size), m_columns((size_t(m_end.x) + blockSide - 1) / blockSide),
          m_isReached(m_columns * ((size_t(m_end.y) + blockSide - 1) / blockSide)) {}

    size_t columns() const { return m_columns; }
    size_t keyCount() const { return m_isReached.size() * blockArea * m_view.samples.size(); }

    /// `triangles` are at most a run. Those that are too large are added to `leftOver`.
    void draw(PrimitiveRange triangles, uint64_t* keys, std::vector<uint32_t>& leftOver) {
        ScreenRun run;
        project(triangles, run);
        measure(run);
        for (size_t index = 0; index < triangles.count; ++index)
            if (run.isLeftOver[index] != 0)
                leftOver.push_back(uint32_t(triangles.first + index));
        for (size_t sample = 0; sample < m_view.samples.size(); ++sample)
            cover(run, triangles, sample, keys);
    }

    std::vector<size_t> reachedBlocks() const {
        std::vector<size_t> blocks;
        for (size_t block = 0; block < m_isReached.size(); ++block)
            if (m_isReached[block].load(relaxed))
                blocks.push_back(block);
        return blocks;
    }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;

    void project(PrimitiveRange triangles, ScreenRun& run) const {
        const uint32_t* indices = &m_mesh.indices[3 * triangles.first];
        const glm::mat4 m = m_texelFromMesh;
        for (size_t corner = 0; corner < 3; ++corner) {
            ScreenRun::List<float> x{}, y{}, z{};
            for (size_t index = 0; index < triangles.count; ++index) {
                const glm::vec3& position = m_mesh.positions[indices[3 * index + corner]];
                x[index] = position.x;
                y[index] = position.y;
                z[index] = position.z;
            }
            for (size_t index = 0; index < ScreenRun::length; ++index) {
                const auto row = [&](int axis) {
                    return m[0][axis] * x[index] + m[1][axis] * y[index] + m[2][axis] * z[index] + m[3][axis];
                };
                const float inverseW = 1 / row(3);
                run.x[corner][index] = row(0) * inverseW;
                run.y[corner][index] = row(1) * inverseW;
                run.depth[corner][index] = row(2) * inverseW;
                run.inverseW[corner][index] = inverseW;
            }
        }
    }

    void measure(ScreenRun& run) const {
        const float grid = m_view.grid;
        const float noise = m_noise;
        const int drawsCounterClockwise = int(m_view.hides[0]);
        const int drawsClockwise = int(m_view.hides[1]);
        for (size_t index = 0; index < ScreenRun::length; ++index) {
            const auto least = [&](const auto& lists) {
                return lesser(lesser(lists[0][index], lists[1][index]), lists[2][index]);
            };
            const auto most = [&](const auto& lists) {
                return greater(greater(lists[0][index], lists[1][index]), lists[2][index]);
            };
            const auto edge = [&](const auto& lists, size_t corner) { return lists[corner][index] - lists[0][index]; };
            const float slack = 0.5F * grid + noise * most(run.inverseW);
            run.slack[index] = slack;
            run.left[index] = least(run.x) - slack;
            run.right[index] = most(run.x) + slack;
            run.bottom[index] = least(run.y) - slack;
            run.top[index] = most(run.y) + slack;
            // Any that is not a number fails these.
            const int isSmall = int(least(run.inverseW) > 0) & int(least(run.depth) > 0) & int(most(run.depth) < 1) &
                                int(run.right[index] - run.left[index] < widestSmallTriangle) &
                                int(run.top[index] - run.bottom[index] < widestSmallTriangle) & int(slack < 0.1F);
            const float area = edge(run.x, 1) * edge(run.y, 2) - edge(run.y, 1) * edge(run.x, 2);
            run.isLeftOver[index] = 1 - isSmall;
            run.winding[index] =
                float(isSmall * ((int(area > 0) & drawsCounterClockwise) - (int(area < 0) & drawsClockwise)));
        }
    }

    void cover(const ScreenRun& run, PrimitiveRange triangles, size_t sample, uint64_t* keys) {
        const glm::vec2 offset = m_view.samples[sample];
        const glm::vec2 start = m_start;
        const glm::vec2 end = m_end;
        ScreenRun::List<int> firstColumn, endColumn, firstRow, endRow, counts;
        for (size_t index = 0; index < ScreenRun::length; ++index) {
            const auto nextSample = [&](float place, int axis) {
                return int(lesser(greater(place + (1 - offset[axis]), start[axis]), end[axis]));
            };
            firstColumn[index] = nextSample(run.left[index], 0);
            endColumn[index] = nextSample(run.right[index], 0);
            firstRow[index] = nextSample(run.bottom[index], 1);
            endRow[index] = nextSample(run.top[index], 1);
            counts[index] = int(firstColumn[index] < endColumn[index]) & int(firstRow[index] < endRow[index]) &
                            int(run.winding[index] != 0);
        }
        ScreenRun::List<uint8_t> candidates;
        size_t candidateCount = 0;
        for (size_t index = 0; index < triangles.count; ++index) {
            candidates[candidateCount] = uint8_t(index);
            candidateCount += size_t(counts[index]);
        }

        // Most triangles reach no more than a square of four samples, which are tried at once. Those that they cover
        // are listed without a branch, as none could be predicted.
        constexpr size_t mostHitsOfOne = size_t(widestSmallTriangle + 2) * size_t(widestSmallTriangle + 2);
        std::array<SampleHit, 2 * mostHitsOfOne> hits;
        size_t hitCount = 0;
        const auto offerHits = [&] {
            for (const SampleHit& hit : std::span(hits).first(std::exchange(hitCount, 0)))
                offer(hit, sample, keys);
        };
        for (const size_t index : std::span(candidates).first(candidateCount)) {
            const auto code = uint32_t((triangles.first + index + 1) << 4 | (run.winding[index] < 0 ? 1 : 0));
            for (int row = firstRow[index]; row < endRow[index]; row += 2)
                for (int column = firstColumn[index]; column < endColumn[index]; column += 2) {
                    const FourInts columns = column + FourInts{0, 1, 0, 1};
                    const FourInts rows = row + FourInts{0, 0, 1, 1};
                    const FourFloats x = __builtin_convertvector(columns, FourFloats) + offset.x;
                    const FourFloats y = __builtin_convertvector(rows, FourFloats) + offset.y;
                    const FourFloats first = run.weightOf(index, 1, 2, x, y);
                    const FourFloats second = run.weightOf(index, 2, 0, x, y);
                    const FourFloats third = run.weightOf(index, 0, 1, x, y);
                    const FourInts covers = (first >= 0) & (second >= 0) & (third >= 0) & (columns < endColumn[index]) &
                                            (rows < endRow[index]);
                    const FourFloats depths =
                        (first * run.depth[0][index] + second * run.depth[1][index] + third * run.depth[2][index]) /
                        (first + second + third);
#pragma GCC unroll 4
                    for (int lane = 0; lane < 4; ++lane) {
                        hits[hitCount] = {columns[lane], rows[lane], depths[lane], code};
                        hitCount += size_t(covers[lane] & 1);
                    }
                }
            if (hitCount >= mostHitsOfOne)
                offerHits();
        }
        offerHits();
    }

    void offer(const SampleHit& hit, size_t sample, uint64_t* keys) {
        const auto column = size_t(hit.column);
        const auto row = size_t(hit.row);
        const uint64_t key = uint64_t(~std::bit_cast<uint32_t>(hit.depth)) << 32 | hit.code;
        const size_t block = row / blockSide * m_columns + column / blockSide;
        if (!m_isReached[block].load(relaxed))
            m_isReached[block].store(true, relaxed);
        const std::atomic_ref held(keys[(block * m_view.samples.size() + sample) * blockArea +
                                        row % blockSide * blockSide + column % blockSide]);
        for (uint64_t known = held.load(relaxed); known < key && !held.compare_exchange_weak(known, key, relaxed);) {
        }
    }

    // By value, which std::min and std::max are not.
    static float lesser(float one, float other) {
        return one < other ? one : other;
    }
    static float greater(float one, float other) {
        return one > other ? one : other;
    }

    const Mesh& m_mesh;
    const CullingView& m_view;
    glm::mat4 m_texelFromMesh;
    float m_noise; ///< What rounding may add to a position, in texels times w.
    glm::ivec2 m_start;
    glm::ivec2 m_end;
    size_t m_columns;
    std::vector<std::atomic<bool>> m_isReached; ///< By block.
};

/// For the codes of one block. As the driver does for `centroid`, a triangle is shaded in the middle of a texel that it
/// fills, and otherwise at the first of its samples.
void addShadingPlaces(uint32_t* codes, size_t samples) {
    using Plane = std::array<uint32_t, blockArea>;
    std::array<Plane, VisibleTriangles::mostSamples> planes;
    std::memcpy(planes.data(), codes, samples * sizeof(Plane));
    for (size_t sample = 0; sample < samples; ++sample) {
        Plane places{};
        Plane shares{};
        for (auto other = uint32_t(samples); other-- > 0;)
            for (size_t texel = 0; texel < blockArea; ++texel) {
                const bool isSame = planes[other][texel] == planes[sample][texel];
                places[texel] = isSame ? other : places[texel];
                shares[texel] += isSame ? 1 : 0;
            }
        for (size_t texel = 0; texel < blockArea; ++texel) {
            const uint32_t place = shares[texel] == uint32_t(samples) ? VisibleTriangles::mostSamples : places[texel];
            codes[sample * blockArea + texel] |= planes[sample][texel] != 0 ? place << 1 : 0;
        }
    }
}

} // namespace

std::optional<VisibleTriangles> VisibilityBuffer::draw(const Mesh& mesh, std::span<const PrimitiveRange> ranges,
                                                       const CullingView& view, std::span<const glm::dvec4> cuts,
                                                       glm::ivec2 shift) {
    const size_t count = primitivesIn(ranges);
    if (count < fewestTriangles || mesh.primitiveCount() >= 1 << 27 ||
        view.samples.size() > VisibleTriangles::mostSamples)
        return std::nullopt;
    const glm::mat4 texelFromMesh =
        glm::translate(glm::dmat4(1), glm::dvec3(shift, 0)) * view.texelFromNear() * view.nearFromMesh;
    const std::vector<PrimitiveRange> pieces = cutUp(ranges, 32 * Mesh::runLength);
    if (!isDense(mesh, pieces, texelFromMesh, view.samples.size()))
        return std::nullopt;

    SmallTriangleRasteriser rasteriser(mesh, view, texelFromMesh, shift);
    if (const size_t needed = rasteriser.keyCount(); needed > m_capacity) {
        m_keys.reset(static_cast<uint64_t*>(std::calloc(needed, sizeof(uint64_t))));
        m_capacity = m_keys ? needed : 0;
    }
    if (!m_keys)
        throw std::bad_alloc();
    const size_t capacity = std::exchange(m_capacity, 0); // A failure would leave it in use.
    std::vector<std::vector<uint32_t>> leftOver(pieces.size());
    tbb::parallel_for(size_t(0), pieces.size(), [&](size_t piece) {
        for (size_t first = pieces[piece].first, end = 0; first < pieces[piece].end(); first = end) {
            const size_t run = first / Mesh::runLength;
            end = std::min((run + 1) * Mesh::runLength, pieces[piece].end());
            const auto keepsRun = [&](const glm::dvec4& cut) {
                return Box{mesh.runs[0][run].min, mesh.runs[0][run].max}.isBehind(-cut);
            };
            if (std::ranges::all_of(cuts, keepsRun))
                rasteriser.draw({first, end - first}, m_keys.get(), leftOver[piece]);
            else
                for (size_t triangle = first; triangle < end; ++triangle)
                    leftOver[piece].push_back(uint32_t(triangle));
        }
    });

    const std::vector<size_t> blocks = rasteriser.reachedBlocks();
    VisibleTriangles visible = take(blocks, rasteriser.columns(), view.samples.size());
    m_capacity = capacity;
    if (count < fewestTrianglesPerBlock * blocks.size() * view.samples.size())
        return std::nullopt;
    for (const std::vector<uint32_t>& ofPiece : leftOver)
        for (const size_t triangle : ofPiece)
            visible.leftOver.insert(visible.leftOver.end(), &mesh.indices[3 * triangle],
                                    &mesh.indices[3 * triangle] + 3);
    return visible;
}

VisibleTriangles VisibilityBuffer::take(std::span<const size_t> blocks, size_t columns, size_t samples) {
    VisibleTriangles visible;
    visible.codes.resize(blocks.size() * samples * blockArea);
    visible.blocks.resize(samples);
    uint32_t first = 0;
    for (const size_t block : blocks) {
        for (size_t sample = 0; sample < samples; ++sample, first += blockArea) {
            uint64_t* keys = m_keys.get() + (block * samples + sample) * blockArea;
            uint32_t* codes = &visible.codes[first];
            std::array<uint32_t, 2> counts{}; // Counter-clockwise, and clockwise.
            for (size_t texel = 0; texel < blockArea; ++texel) {
                const auto code = uint32_t(std::exchange(keys[texel], 0));
                codes[texel] = code;
                counts[0] += uint32_t(code != 0) - (code & 1);
                counts[1] += code & 1;
            }
            const glm::vec2 middle = (glm::vec2(block % columns, block / columns) + 0.5F) * float(blockSide);
            for (size_t winding = 0; winding < 2; ++winding)
                if (counts[winding] > 0)
                    visible.blocks[sample][winding].push_back({middle, first});
        }
        if (samples > 1)
            addShadingPlaces(&visible.codes[first - samples * blockArea], samples);
    }
    return visible;
}

} // namespace oriel
