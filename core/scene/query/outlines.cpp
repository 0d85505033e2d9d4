// Real models are not watertight, so outlines are found in four rounds, each more forgiving than the one before.
//
// 1. Within each part, pieces that meet exactly are followed, and every cycle becomes an outline.
// 2. What is left of all parts is joined end to end across small gaps, the smallest first, turning pieces round where
//    need be. That closes holes in scans, and solids whose faces are separate parts or wound both ways.
// 3. A clockwise outline is a cavity where there is solid around it. Elsewhere it is a room whose walls have no
//    thickness, and stays open; unless it is thin, as a wall that was modelled inside out is.
// 4. A chain that is still open is closed if the way back lies on or in another solid: the face that a modeller left
//    out where two walls meet.
#include "core/scene/query/outlines.h"

#include "core/scene/model/box.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

namespace oriel {
namespace {

using PointKey = std::array<double, 3>;

/// A gap is bridged if it is at most this share of the length that it joins.
constexpr double widestGap = 0.01;
/// Joining takes time that grows with the square of their number; the shortest chains beyond this stay open.
constexpr size_t mostChains = 4000;

PointKey keyOf(glm::dvec3 point) {
    return {point.x, point.y, point.z};
}

double lengthOf(const Outline& points) {
    double length = 0;
    for (size_t index = 1; index < points.size(); ++index)
        length += glm::distance(points[index - 1], points[index]);
    return length;
}

double signedArea(const Outline& loop, glm::dvec3 normal) {
    double area = 0;
    for (size_t index = 2; index < loop.size(); ++index)
        area += glm::dot(glm::cross(loop[index - 1] - loop[0], loop[index] - loop[0]), normal) / 2;
    return area;
}

/// Adds the cycles to `loops`, and the rest to `chains`. The search backs out of dead ends, so that a stray face cannot
/// take the pieces of a cycle with it.
void followPieces(const std::vector<TracePiece>& pieces, std::vector<Outline>& loops, std::vector<Outline>& chains) {
    std::multimap<PointKey, glm::dvec3> unused;
    for (const auto& [from, to] : pieces)
        unused.emplace(keyOf(from), to);
    std::multimap<PointKey, size_t> chainsByEnd;
    const auto addLeftover = [&](glm::dvec3 from, glm::dvec3 to) {
        // They come last piece first, so chains are built backwards and turned round at the end.
        auto entry = chainsByEnd.extract(keyOf(to));
        const size_t chain = entry ? entry.mapped() : chains.size();
        (entry ? chains[chain] : chains.emplace_back(Outline{to})).push_back(from);
        chainsByEnd.emplace(keyOf(from), chain);
    };
    const size_t firstChain = chains.size();

    while (!unused.empty()) {
        const PointKey start = unused.begin()->first;
        Outline path = {{start[0], start[1], start[2]}};
        std::map<PointKey, size_t> placeInPath = {{start, 0}};
        const auto shorten = [&](size_t length) {
            for (; path.size() > length; path.pop_back())
                placeInPath.erase(keyOf(path.back()));
        };
        while (!path.empty()) {
            const auto next = unused.extract(keyOf(path.back()));
            if (!next) {
                if (path.size() > 1)
                    addLeftover(path[path.size() - 2], path.back());
                shorten(path.size() - 1);
            } else if (const auto [place, isNew] = placeInPath.emplace(keyOf(next.mapped()), path.size()); isNew) {
                path.push_back(next.mapped());
            } else {
                loops.emplace_back(path.begin() + std::ptrdiff_t(place->second), path.end());
                shorten(place->second + 1);
            }
        }
    }
    std::for_each(chains.begin() + std::ptrdiff_t(firstChain), chains.end(), std::ranges::reverse);
}

/// Round 2. Ends are numbered 2 × chain for its start, and one more for its end.
class GapBridger {
public:
    explicit GapBridger(std::vector<Outline> chains)
        : m_chains(std::move(chains)), m_partners(2 * m_chains.size()), m_groups(m_chains.size()) {
        std::iota(m_groups.begin(), m_groups.end(), 0);
        std::ranges::transform(m_chains, std::back_inserter(m_lengths), lengthOf);
        const double total = std::accumulate(m_lengths.begin(), m_lengths.end(), 0.0);
        std::vector<std::tuple<double, size_t, size_t>> gaps;
        for (size_t end = 0; end < m_partners.size(); ++end)
            addNearest(end, widestGap * total, gaps);
        std::ranges::sort(gaps);
        // Each bridge makes a longer chain, which may then allow one that was too wide.
        for (bool hasGrown = true; std::exchange(hasGrown, false);)
            for (const auto& [gap, one, other] : gaps)
                hasGrown = bridge(gap, one, other) || hasGrown;
    }

    void collect(std::vector<Outline>& loops, std::vector<Outline>& open) const {
        std::vector<bool> isDone(m_chains.size());
        for (const bool wantsLoops : {false, true})
            for (size_t end = 0; end < m_partners.size(); ++end)
                if (!isDone[end / 2] && (wantsLoops || !m_partners[end]))
                    (wantsLoops ? loops : open).push_back(walkFrom(end, isDone));
    }

private:
    glm::dvec3 pointAt(size_t end) const { return end % 2 == 0 ? m_chains[end / 2].front() : m_chains[end / 2].back(); }

    void addNearest(size_t end, double reach, std::vector<std::tuple<double, size_t, size_t>>& gaps) const {
        constexpr size_t mostCandidates = 6;
        std::vector<std::tuple<double, size_t, size_t>> near;
        for (size_t other = end + 1; other < m_partners.size(); ++other)
            if (const double gap = glm::distance(pointAt(end), pointAt(other)); gap <= reach)
                near.emplace_back(gap, end, other);
        const auto kept = near.begin() + std::ptrdiff_t(std::min(near.size(), mostCandidates));
        std::partial_sort(near.begin(), kept, near.end());
        gaps.insert(gaps.end(), near.begin(), kept);
    }

    size_t groupOf(size_t chain) {
        while (m_groups[chain] != chain)
            chain = m_groups[chain] = m_groups[m_groups[chain]];
        return chain;
    }

    bool bridge(double gap, size_t one, size_t other) {
        const size_t first = groupOf(one / 2);
        const size_t second = groupOf(other / 2);
        const double length = m_lengths[first] + (first == second ? 0 : m_lengths[second]);
        if (m_partners[one] || m_partners[other] || gap > widestGap * length)
            return false;
        m_partners[one] = other;
        m_partners[other] = one;
        m_groups[second] = first;
        m_lengths[first] = length;
        return true;
    }

    /// In the direction that most of its length has.
    Outline walkFrom(size_t start, std::vector<bool>& isDone) const {
        Outline points;
        double forwards = 0;
        for (std::optional<size_t> end = start; end && !isDone[*end / 2]; end = m_partners[*end ^ 1]) {
            const Outline& chain = m_chains[*end / 2];
            isDone[*end / 2] = true;
            forwards += *end % 2 == 0 ? lengthOf(chain) : -lengthOf(chain);
            *end % 2 == 0 ? points.insert(points.end(), chain.begin(), chain.end())
                          : points.insert(points.end(), chain.rbegin(), chain.rend());
        }
        if (forwards < 0)
            std::ranges::reverse(points);
        return points;
    }

    std::vector<Outline> m_chains;
    std::vector<std::optional<size_t>> m_partners;
    std::vector<size_t> m_groups;
    std::vector<double> m_lengths; ///< Of a whole group, at its head.
};

/// The outlines that have been accepted.
class Solid {
public:
    explicit Solid(glm::dvec3 normal) : m_normal(normal) {}

    std::vector<Outline> outlines;

    void add(Outline loop) {
        Box& bounds = m_bounds.emplace_back();
        for (const glm::dvec3& point : loop)
            bounds.add(point);
        outlines.push_back(std::move(loop));
    }

    bool touches(glm::dvec3 point, double slack) const { return windingAround(point, slack).value_or(1) > 0; }

private:
    /// Nothing within `slack` of an outline.
    std::optional<long> windingAround(glm::dvec3 point, double slack) const {
        double turn = 0;
        for (size_t outline = 0; outline < outlines.size(); ++outline) {
            if (m_bounds[outline].distanceTo(point) > slack + 1e-6 * m_bounds[outline].diagonal())
                continue;
            const Outline& loop = outlines[outline];
            for (size_t index = 0; index < loop.size(); ++index) {
                const glm::dvec3 a = loop[index] - point;
                const glm::dvec3 b = loop[(index + 1) % loop.size()] - point;
                const double share = a == b ? 0 : std::clamp(glm::dot(a, a - b) / glm::dot(a - b, a - b), 0.0, 1.0);
                if (glm::length(glm::mix(a, b, share)) < slack)
                    return std::nullopt;
                turn += std::atan2(glm::dot(glm::cross(a, b), m_normal), glm::dot(a, b));
            }
        }
        return std::lround(turn / (2 * std::numbers::pi));
    }

    glm::dvec3 m_normal;
    std::vector<Box> m_bounds;
};

/// At least eight times as long as it is thick.
bool isThin(const Outline& loop, double area) {
    const double perimeter = lengthOf(loop) + glm::distance(loop.front(), loop.back());
    return std::abs(area) < perimeter * perimeter * 8 / (18 * 18);
}

/// A point just inside a clockwise outline, beside its longest side.
glm::dvec3 justInside(const Outline& loop, glm::dvec3 normal) {
    size_t longest = 1;
    for (size_t index = 2; index < loop.size(); ++index)
        if (glm::distance(loop[index - 1], loop[index]) > glm::distance(loop[longest - 1], loop[longest]))
            longest = index;
    return (loop[longest - 1] + loop[longest]) / 2.0 + 1e-5 * glm::cross(loop[longest] - loop[longest - 1], normal);
}

} // namespace

std::vector<Outline> solidOutlines(std::span<const std::vector<TracePiece>> parts, glm::dvec3 normal) {
    std::vector<Outline> loops;
    std::vector<Outline> chains;
    for (const std::vector<TracePiece>& pieces : parts)
        followPieces(pieces, loops, chains);
    if (chains.size() > mostChains) {
        std::ranges::stable_sort(chains, std::greater(), &Outline::size);
        chains.resize(mostChains);
    }
    std::vector<Outline> open;
    GapBridger(std::move(chains)).collect(loops, open);

    // The largest first, so that a cavity finds the solid around it.
    std::vector<std::pair<double, Outline>> byArea;
    for (Outline& loop : loops)
        if (const double area = signedArea(loop, normal); area != 0)
            byArea.emplace_back(area, std::move(loop));
    std::ranges::stable_sort(byArea, std::greater(), [](const auto& entry) { return std::abs(entry.first); });
    Solid solid(normal);
    for (auto& [area, loop] : byArea)
        if (area > 0 || solid.touches(justInside(loop, normal), 0)) {
            solid.add(std::move(loop));
        } else if (isThin(loop, area)) {
            std::ranges::reverse(loop);
            solid.add(std::move(loop));
        }

    for (Outline& chain : open) {
        const auto leansOnSolid = [&, slack = 1e-4 * lengthOf(chain)](double share) {
            return solid.touches(glm::mix(chain.front(), chain.back(), share), slack);
        };
        if (signedArea(chain, normal) > 0 && std::ranges::all_of(std::array{0.0, 0.25, 0.5, 0.75, 1.0}, leansOnSolid))
            solid.add(std::move(chain));
    }
    return std::move(solid.outlines);
}

} // namespace oriel
