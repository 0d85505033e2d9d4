// A face's loops are laid out in the plane of its surface's parameters and filled with triangles there. These are
// then divided until they follow the surface.

#include "core/import/formats/ifc/surfaces.h"

#include <numeric>
#include <optional>
#include <unordered_map>

namespace oriel::ifc {
namespace {

struct Spot {
    glm::dvec2 parameters;
    glm::dvec3 point;
};

struct FlatLoop {
    std::vector<Spot> spots;
    glm::dvec2 lap{0}; ///< By how much its parameters have grown when it has come round: not 0 if it girds the surface.

    void shift(glm::dvec2 by) {
        for (Spot& spot : spots)
            spot.parameters += by;
    }
    Box range() const {
        Box box;
        for (const Spot& spot : spots)
            box.add(glm::dvec3(spot.parameters, 0));
        return box;
    }
};

/// The whole periods that come nearest to a difference of parameters.
glm::dvec2 periodsIn(glm::dvec2 difference, const Surface& surface) {
    const glm::dvec2 period = surface.high - surface.low;
    return glm::round(difference / period) * period * glm::dvec2(surface.isPeriodic);
}

/// `sense` is 1 if the face lies to the left of its loops in the plane of parameters, and otherwise −1.
FlatLoop laidFlat(const Polyline& loop, const Surface& surface, double sense, const Modelling& modelling) {
    std::vector<Spot> spots;
    Box extent;
    double farthest = 0;
    for (const glm::dvec3& point : loop) {
        spots.push_back({surface.parametersOf(point), point});
        extent.add(point);
        farthest = std::max(farthest, glm::distance(point, surface.at(spots.back().parameters)));
    }
    if (!(farthest < 0.05 * extent.diagonal() + 3 * modelling.sag()))
        throw Error("the edges of a curved face do not lie on its surface");
    const auto poleAxisOf = [&](const Spot& spot) {
        return surface.collapses(spot.parameters, 0) ? 0 : (surface.collapses(spot.parameters, 1) ? 1 : -1);
    };
    std::rotate(spots.begin(), std::ranges::find(spots, -1, poleAxisOf), spots.end());
    FlatLoop flat{{spots[0]}};
    for (size_t index = 1; index <= spots.size(); ++index) {
        Spot spot = spots[index % spots.size()];
        const glm::dvec2 last = flat.spots.back().parameters;
        spot.parameters += periodsIn(last - spot.parameters, surface);
        if (const int axis = index < spots.size() ? poleAxisOf(spot) : -1; axis >= 0) {
            // A pole is a whole side of the plane, which the loop follows with the face on the proper hand.
            spot.parameters[axis] = last[axis];
            flat.spots.push_back(spot);
            double run = spots[(index + 1) % spots.size()].parameters[axis] - last[axis];
            if (surface.isPeriodic[axis]) {
                const double period = (surface.high - surface.low)[axis];
                const double way = sense * ((spot.parameters[1 - axis] < last[1 - axis]) == (axis == 0) ? 1 : -1);
                run = way * (glm::mod(way * run - 1e-4 * period, period) + 1e-4 * period);
            }
            spot.parameters[axis] += run;
        }
        flat.spots.push_back(spot);
    }
    flat.lap = periodsIn(flat.spots.back().parameters - flat.spots.front().parameters, surface);
    if (glm::any(glm::greaterThan(glm::abs(flat.lap), 1.5 * (surface.high - surface.low))))
        throw Error("the edges of a curved face run twice around it");
    if (flat.lap == glm::dvec2(0))
        flat.spots.pop_back();
    return flat;
}

/// Adds the points between the ends of a straight line of parameters.
void addSeam(glm::dvec2 from, glm::dvec2 to, const Surface& surface, const Modelling& modelling, FlatLoop& loop) {
    const glm::dvec3 middle = surface.at((from + to) / 2.0);
    const bool isStraight = glm::distance(middle, (surface.at(from) + surface.at(to)) / 2.0) < modelling.sag() / 10;
    const size_t steps = isStraight ? 1 : modelling.chords(glm::length((to - from) * surface.pace) / 4, fullTurn);
    for (size_t step = 1; step < steps; ++step) {
        const glm::dvec2 place = glm::mix(from, to, double(step) / double(steps));
        loop.spots.push_back({place, surface.at(place)});
    }
}

/// One loop around the band between two that gird the surface, or between one and a pole.
FlatLoop band(FlatLoop first, FlatLoop second, const Surface& surface, double sense, const Modelling& modelling) {
    const int across = first.lap.x != 0 ? 1 : 0;
    const int along = 1 - across;
    const double side = sense * first.lap[along] * (across == 1 ? 1 : -1);
    const glm::dvec2 end = first.spots.back().parameters;
    if (second.spots.empty()) {
        glm::dvec2 pole = end;
        pole[across] = side > 0 ? surface.high[across] : surface.low[across];
        second.spots = {{pole, surface.at(pole)}, {pole - first.lap, surface.at(pole)}};
    } else {
        if (second.lap[along] * first.lap[along] > 0)
            std::ranges::reverse(second.spots);
        second.spots.pop_back();
        const auto start = std::ranges::min_element(second.spots, {}, [&](const Spot& spot) {
            return std::abs((end - spot.parameters - periodsIn(end - spot.parameters, surface))[along]);
        });
        for (auto spot = second.spots.begin(); spot != start; ++spot)
            spot->parameters -= first.lap;
        std::rotate(second.spots.begin(), start, second.spots.end());
        second.spots.push_back({second.spots[0].parameters - first.lap, second.spots[0].point});
        glm::dvec2 shift = periodsIn(end - second.spots[0].parameters, surface);
        if (surface.isPeriodic[across] && (second.spots[0].parameters + shift - end)[across] * side < 0)
            shift[across] += std::copysign((surface.high - surface.low)[across], side);
        second.shift(shift);
    }
    const size_t seam = first.spots.size();
    addSeam(end, second.spots.front().parameters, surface, modelling, first);
    const size_t seamEnd = first.spots.size();
    first.spots.insert(first.spots.end(), second.spots.begin(), second.spots.end());
    for (size_t index = seamEnd; index-- > seam;)
        first.spots.push_back({first.spots[index].parameters - first.lap, first.spots[index].point});
    return first;
}

FlatLoop rimOf(const Surface& surface, double sense, const Modelling& modelling) {
    std::array<glm::dvec2, 4> corners = {
        surface.low, {surface.high.x, surface.low.y}, surface.high, {surface.low.x, surface.high.y}};
    if (sense < 0)
        std::swap(corners[1], corners[3]);
    FlatLoop rim;
    for (size_t index = 0; index < 4; ++index) {
        rim.spots.push_back({corners[index], surface.at(corners[index])});
        addSeam(corners[index], corners[(index + 1) % 4], surface, modelling, rim);
    }
    return rim;
}

class Refiner {
public:
    Refiner(const Surface& surface, const std::vector<FlatLoop>& loops) : m_surface(surface) {
        std::vector<Polyline> rings;
        for (const FlatLoop& loop : loops) {
            rings.emplace_back();
            for (const Spot& spot : loop.spots) {
                m_shell.points.push_back(spot.point);
                m_flat.push_back(spot.parameters * surface.pace);
                rings.back().emplace_back(m_flat.back(), 0);
            }
        }
        m_sense = areaVectorOf(rings[0]).z < 0 ? -1 : 1;
        const std::vector<uint32_t> triangles = trianglesOf(rings);
        for (size_t at = 0; at < triangles.size(); at += 3)
            put(m_shell.facets.size(), {triangles[at], triangles[at + 1], triangles[at + 2]});
    }

    Shell refined(double sag) {
        for (size_t round = 0, before = 0; round < 12 && before != m_flat.size() && m_flat.size() < 50'000; ++round) {
            before = m_flat.size();
            flipToDelaunay();
            std::vector<bool> isFresh(m_shell.facets.size());
            for (size_t facet = 0; facet < isFresh.size(); ++facet)
                for (size_t side = 0; side < 3 && !isFresh[facet]; ++side)
                    if (const auto pair = pairAt(facet, side);
                        pair && pair->other < isFresh.size() && !isFresh[pair->other] && divide(*pair, sag))
                        isFresh[facet] = isFresh[pair->other] = true;
        }
        flipToDelaunay();
        return std::move(m_shell);
    }

private:
    /// Two triangles, (from, to, left) and (to, from, right).
    struct Pair {
        size_t facet, other;
        uint32_t from, to, left, right;
    };

    static uint64_t keyOf(uint32_t from, uint32_t to) { return uint64_t(from) << 32 | to; }

    void put(size_t facet, const std::array<uint32_t, 3>& corners) {
        m_shell.facets.resize(std::max(m_shell.facets.size(), facet + 1));
        m_shell.facets[facet].corners = corners;
        for (size_t side = 0; side < 3; ++side)
            m_beside[keyOf(corners[side], corners[(side + 1) % 3])] = {facet, corners[(side + 2) % 3]};
    }

    std::optional<Pair> pairAt(size_t facet, size_t side) const {
        const auto& corners = m_shell.facets[facet].corners;
        const uint32_t from = corners[side];
        const uint32_t to = corners[(side + 1) % 3];
        const auto other = from < to ? m_beside.find(keyOf(to, from)) : m_beside.end();
        if (other == m_beside.end())
            return std::nullopt;
        return Pair{facet, other->second.first, from, to, corners[(side + 2) % 3], other->second.second};
    }

    void forget(const Pair& pair) {
        m_beside.erase(keyOf(pair.from, pair.to));
        m_beside.erase(keyOf(pair.to, pair.from));
    }

    double angleAt(uint32_t tip, uint32_t from, uint32_t to) const {
        const glm::dvec2 a = m_flat[from] - m_flat[tip];
        const glm::dvec2 b = m_flat[to] - m_flat[tip];
        return std::atan2(std::max(m_sense * (a.x * b.y - a.y * b.x), 0.0), glm::dot(a, b));
    }

    void flipToDelaunay() {
        std::vector<size_t> doubtful(m_shell.facets.size());
        std::iota(doubtful.begin(), doubtful.end(), 0);
        for (size_t allowed = 500 * doubtful.size(); !doubtful.empty() && allowed > 0; --allowed) {
            const size_t facet = doubtful.back();
            doubtful.pop_back();
            for (size_t side = 0; side < 3; ++side) {
                const auto pair = pairAt(facet, side);
                if (!pair || angleAt(pair->left, pair->from, pair->to) + angleAt(pair->right, pair->to, pair->from) <
                                 M_PI + 1e-6)
                    continue;
                forget(*pair);
                put(pair->facet, {pair->from, pair->right, pair->left});
                put(pair->other, {pair->to, pair->left, pair->right});
                doubtful.insert(doubtful.end(), {pair->facet, pair->other});
                for (const uint64_t outer : {keyOf(pair->right, pair->from), keyOf(pair->to, pair->right),
                                             keyOf(pair->left, pair->to), keyOf(pair->from, pair->left)})
                    if (const auto neighbour = m_beside.find(outer); neighbour != m_beside.end())
                        doubtful.push_back(neighbour->second.first);
                break;
            }
        }
    }

    /// If the side between them strays from the surface by more than the chords of curves do.
    bool divide(const Pair& pair, double sag) {
        const glm::dvec2 flat = (m_flat[pair.from] + m_flat[pair.to]) / 2.0;
        const auto onSurface = [this](glm::dvec2 place) { return m_surface.at(place / m_surface.pace); };
        const glm::dvec3 point = onSurface(flat);
        const glm::dvec3 start = onSurface(m_flat[pair.from]);
        const glm::dvec3 chord = onSurface(m_flat[pair.to]) - start;
        const double length = glm::length(chord);
        const double stray = std::abs(glm::dot(point - start - chord / 2.0, m_surface.normalAt(flat / m_surface.pace)));
        if (!(stray > std::max(std::min(2 * sag, 0.07 * length), 0.002 * length + sag / 20)))
            return false;
        const auto middle = uint32_t(m_flat.size());
        m_flat.push_back(flat);
        m_shell.points.push_back(point);
        forget(pair);
        put(pair.facet, {pair.from, middle, pair.left});
        put(pair.other, {pair.to, middle, pair.right});
        put(m_shell.facets.size(), {middle, pair.to, pair.left});
        put(m_shell.facets.size(), {middle, pair.from, pair.right});
        return true;
    }

    const Surface& m_surface;
    Shell m_shell;
    std::vector<glm::dvec2> m_flat; ///< Each point's parameters, scaled to lengths.
    /// The triangle that has a directed side, and its third corner.
    std::unordered_map<uint64_t, std::pair<size_t, uint32_t>> m_beside;
    double m_sense = 1;
};

} // namespace

Shell curvedFace(const Surface& surface, const std::vector<Polyline>& loops, bool facesAsSurface,
                 const Modelling& modelling) {
    const double sense = facesAsSurface ? 1 : -1;
    std::vector<FlatLoop> plain;
    std::vector<FlatLoop> girding;
    for (const Polyline& loop : loops)
        if (loop.size() >= 3) {
            FlatLoop flat = laidFlat(loop, surface, sense, modelling);
            (flat.lap == glm::dvec2(0) ? plain : girding).push_back(std::move(flat));
        }
    if (girding.size() > 2)
        throw Error("a curved face has more than two rims");
    std::ranges::sort(plain, std::greater(),
                      [](const FlatLoop& loop) { return loop.range().size().x * loop.range().size().y; });
    if (!girding.empty())
        plain.insert(plain.begin(),
                     band(girding[0], girding.size() > 1 ? girding[1] : FlatLoop(), surface, sense, modelling));
    if (plain.empty())
        plain.push_back(rimOf(surface, sense, modelling));
    for (FlatLoop& hole : std::span(plain).subspan(1))
        hole.shift(periodsIn(glm::dvec2(plain[0].range().centre() - hole.range().centre()), surface));
    return Refiner(surface, plain).refined(modelling.sag());
}

} // namespace oriel::ifc
