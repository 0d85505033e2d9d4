#include "core/scene/query/mesh_facts.h"

#include "core/base/weak_cache.h"
#include "core/base/z_order.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <mutex>

namespace oriel {
namespace {

template <class Fact>
class SharedFacts {
public:
    Fact get(const std::shared_ptr<const Mesh>& mesh, auto make) {
        const std::scoped_lock lock(m_mutex);
        if (const Fact* known = m_facts.find(mesh))
            return *known;
        m_facts.dropOrphans();
        // Isolated, so that this thread takes on no other task, which might want the lock.
        return m_facts.get(mesh, [&] { return tbb::this_task_arena::isolate(make); });
    }

private:
    std::mutex m_mutex;
    WeakCache<Mesh, Fact> m_facts;
};

// Along a Z-order curve, points that follow each other mostly lie together, so a point's nearest neighbours can be
// looked for among those around it in that order. Where the curve leaps they are missed, and strays have none; the
// median of a few probes in each group of points passes over both.
namespace spacing {

constexpr size_t blockLength = 1 << 20; // Points that are ordered together, which bounds the memory.
constexpr size_t groupLength = 64;
constexpr size_t probesPerGroup = 7;
/// On a square grid the eighth neighbour lies a diagonal away, and discs of that width just meet. Points that fall at
/// random need wider ones to cover 99% of a surface, and give themselves away by how close their first neighbour is.
constexpr size_t neighbour = 8;
constexpr float gridOverlap = 1.15F;
constexpr float randomOverlap = 1.6F;
/// A group of nothing but strays gets no more than this many times the width that is usual around it.
constexpr float mostAboveMedian = 16;

/// The place of each point along the curve, with its index; sorted.
std::vector<std::pair<uint64_t, uint32_t>> zOrder(std::span<const glm::vec3> points) {
    LocalBox box;
    for (const glm::vec3& point : points)
        box.add(point);
    const double side = std::max({box.size().x, box.size().y, box.size().z, 1e-30F});
    std::vector<std::pair<uint64_t, uint32_t>> order(points.size());
    for (uint32_t index = 0; index < points.size(); ++index) {
        const glm::uvec3 cell(glm::dvec3(points[index] - box.min) * (double((1 << 21) - 1) / side));
        order[index] = {zOrderKey(cell), index};
    }
    std::sort(order.begin(), order.end());
    return order;
}

float medianOf(std::vector<float> values) {
    const auto middle = values.begin() + std::ptrdiff_t(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

/// `around` holds the group's points and their surroundings. Doubles of a point do not count.
float widthOfGroup(std::span<const glm::vec3> group, std::span<const glm::vec3> around) {
    std::vector<float> reaches(probesPerGroup);
    std::vector<float> closest(probesPerGroup);
    for (size_t probe = 0; probe < probesPerGroup; ++probe) {
        const glm::vec3& centre = group[(2 * probe + 1) * group.size() / (2 * probesPerGroup)];
        constexpr float none = std::numeric_limits<float>::infinity();
        std::array<float, neighbour> least{}; // Squared distances, in order.
        least.fill(none);
        // Outwards from the probe, so that most are soon too far to count.
        const auto own = size_t(&centre - around.data());
        const auto consider = [&](glm::vec3 other) {
            float square = glm::dot(other - centre, other - centre);
            if (square < least.back() && other != centre)
                for (float& known : least)
                    std::tie(known, square) = std::pair(std::min(known, square), std::max(known, square));
        };
        for (size_t step = 1; step < around.size(); ++step) {
            if (step <= own)
                consider(around[own - step]);
            if (own + step < around.size())
                consider(around[own + step]);
        }
        if (least.back() == none)
            continue;
        reaches[probe] = std::sqrt(least.back());
        closest[probe] = std::sqrt(least.front());
    }
    const float reach = medianOf(std::move(reaches));
    // The ratio is 0.71 on a grid, and about 0.3 at random.
    const float evenness = reach > 0 ? glm::smoothstep(0.35F, 0.65F, medianOf(std::move(closest)) / reach) : 0;
    return reach * glm::mix(randomOverlap, gridOverlap, evenness);
}

/// Returns the block's median width.
float measureBlock(std::span<const glm::vec3> points, float narrowest, std::span<uint8_t> steps) {
    const auto order = zOrder(points);
    std::vector<glm::vec3> sorted(points.size());
    std::ranges::transform(order, sorted.begin(), [&](const auto& entry) { return points[entry.second]; });
    const auto part = [&](size_t first, size_t end) {
        return std::span(sorted).subspan(first, std::min(end, sorted.size()) - first);
    };
    std::vector<float> widths((points.size() + groupLength - 1) / groupLength);
    tbb::parallel_for(size_t(0), widths.size(), [&](size_t group) {
        const size_t first = group * groupLength;
        widths[group] = widthOfGroup(part(first, first + groupLength),
                                     part(first - std::min(first, groupLength / 2), first + 3 * groupLength / 2));
    });
    const float median = medianOf(widths);
    for (size_t group = 0; group < widths.size(); ++group) {
        const float width = std::max(std::min(widths[group], mostAboveMedian * median), narrowest);
        const float step = std::min(std::ceil(PointWidths::stepsPerDoubling * std::log2(width / narrowest)), 255.0F);
        for (size_t place = group * groupLength; place < std::min((group + 1) * groupLength, order.size()); ++place)
            steps[order[place].second] = uint8_t(step);
    }
    return median;
}

PointWidths measure(const Mesh& cloud) {
    const size_t count = cloud.positions.size();
    const float narrowest = std::max(cloud.bounds().diagonal() * 1e-9F, 1e-30F);
    std::vector<uint8_t> steps(count);
    std::vector<float> medians((count + blockLength - 1) / blockLength);
    tbb::parallel_for(size_t(0), medians.size(), [&](size_t block) {
        const size_t first = block * count / medians.size();
        const size_t length = (block + 1) * count / medians.size() - first;
        medians[block] = measureBlock(std::span(cloud.positions).subspan(first, length), narrowest,
                                      std::span(steps).subspan(first, length));
    });
    return {narrowest, std::move(steps), medianOf(medians)};
}

} // namespace spacing

ScalarSummary summarise(const ScalarField& field) {
    ScalarSummary summary;
    for (const float value : field.values) {
        if (!std::isfinite(value))
            continue;
        summary.least = std::min(summary.least, value);
        summary.most = std::max(summary.most, value);
        if (value >= 0 && value < float(summary.codes.size()))
            summary.codes[size_t(value)] = true;
    }
    return summary;
}

SharedFacts<PointWidths>& knownWidths() {
    static SharedFacts<PointWidths> known;
    return known;
}

SharedFacts<Array<ScalarSummary>>& knownSummaries() {
    static SharedFacts<Array<ScalarSummary>> known;
    return known;
}

Array<ScalarSummary> summariesOf(const std::shared_ptr<const Mesh>& mesh) {
    return knownSummaries().get(mesh, [&] {
        std::vector<ScalarSummary> all(mesh->scalars.size());
        tbb::parallel_for(size_t(0), all.size(), [&](size_t index) { all[index] = summarise(mesh->scalars[index]); });
        return Array<ScalarSummary>(std::move(all));
    });
}

} // namespace

PointWidths pointWidthsOf(const std::shared_ptr<const Mesh>& cloud) {
    return knownWidths().get(cloud, [&] { return spacing::measure(*cloud); });
}

ScalarSummary summaryOf(const std::shared_ptr<const Mesh>& mesh, size_t field) {
    return summariesOf(mesh)[field];
}

MeshFacts factsOf(const std::shared_ptr<const Mesh>& mesh) {
    return {mesh->primitive == Primitive::Points ? pointWidthsOf(mesh) : PointWidths(), summariesOf(mesh)};
}

void adoptFacts(const std::shared_ptr<const Mesh>& mesh, const MeshFacts& facts) {
    // Without their owner, which would keep the whole model in memory for as long as the entries linger.
    const PointWidths& widths = facts.widths;
    if (mesh->primitive == Primitive::Points)
        knownWidths().get(mesh, [&] { return PointWidths{widths.narrowest, {widths.steps, nullptr}, widths.typical}; });
    knownSummaries().get(mesh, [&] { return Array<ScalarSummary>(facts.summaries, nullptr); });
}

} // namespace oriel
