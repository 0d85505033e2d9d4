#include "core/scene/query/heights/point_lattice.h"

#include "core/scene/query/heights/height_grid.h"

#include <algorithm>
#include <cmath>

// No triangulation is built. Lift each point to the paraboloid x² + y²: the Delaunay triangle over a place is then the
// lowest triangle of lifted points above it (Edelsbrunner and Seidel, 1986), which is a linear programme. The simplex
// method starts from three made-up corners far around the place, and swaps in a point from within the circumcircle
// until none is left. So a height depends only on the points near it, and a map can be made tile by tile.
namespace oriel {
namespace {

double planCross(glm::dvec2 one, glm::dvec2 other) {
    return one.x * other.y - one.y * other.x;
}

glm::dvec3 sharesOfCorners(const auto& triangle, glm::dvec2 place) {
    const glm::dvec2 a = triangle[0].place - place;
    const glm::dvec2 b = triangle[1].place - place;
    const glm::dvec2 c = triangle[2].place - place;
    const glm::dvec3 areas(planCross(b, c), planCross(c, a), planCross(a, b));
    return areas / (areas.x + areas.y + areas.z);
}

/// The circle through the corners, as their weights bend it.
struct Circumcircle {
    glm::dvec2 first;
    double firstWeight;
    glm::dvec2 toCentre;

    explicit Circumcircle(const auto& triangle) : first(triangle[0].place), firstWeight(triangle[0].weight) {
        const glm::dvec2 b = triangle[1].place - first;
        const glm::dvec2 c = triangle[2].place - first;
        const double liftB = glm::dot(b, b) + triangle[1].weight - firstWeight;
        const double liftC = glm::dot(c, c) + triangle[2].weight - firstWeight;
        toCentre = glm::dvec2(c.y * liftB - b.y * liftC, b.x * liftC - c.x * liftB) / (2 * planCross(b, c));
    }
    /// Positive within it.
    double depthOf(const auto& site) const {
        const glm::dvec2 offset = site.place - first;
        return glm::dot(offset, 2.0 * toCentre - offset) + firstWeight - site.weight;
    }
};

} // namespace

PointLattice::PointLattice(glm::dvec2 first, glm::ivec2 size)
    : m_first(first), m_size(size), m_blocks(size / blockSide + 1), m_sites(size_t(size.x) * size_t(size.y)),
      m_reaches(size_t(m_blocks.x) * size_t(m_blocks.y)) {}

void PointLattice::add(glm::dvec2 place, double height, double reach) {
    if (!(place.x >= 0 && place.y >= 0 && place.x < m_size.x && place.y < m_size.y))
        return;
    if (Site& site = m_sites[indexOf(place)]; height > site.height)
        site = {place, height, float(reach)};
}

template <class Visit>
void PointLattice::forEachSite(glm::dvec2 low, glm::dvec2 high, Visit visit) const {
    const glm::ivec2 first = glm::clamp(glm::floor(low), glm::dvec2(0), glm::dvec2(m_size));
    const glm::ivec2 end = glm::clamp(glm::floor(high) + 1.0, glm::dvec2(0), glm::dvec2(m_size));
    for (int y = first.y; y < end.y; ++y)
        for (size_t index = indexOf({first.x, y}), last = indexOf({end.x, y}); index < last; ++index)
            if (m_sites[index].height != vacant)
                visit(m_sites[index]);
}

bool PointLattice::isCovered(glm::ivec2 cell, int radius, double depth) const {
    const double ceiling = m_sites[indexOf(cell)].height + depth;
    glm::dvec2 near(1, 0);
    glm::dvec2 far(radius);
    for (int quarter = 0; quarter < 4; ++quarter) {
        bool hasHigher = false;
        forEachSite(glm::dvec2(cell) + glm::min(near, far), glm::dvec2(cell) + glm::max(near, far),
                    [&](const Site& site) { hasHigher = hasHigher || site.height > ceiling; });
        if (!hasHigher)
            return false;
        near = {-near.y, near.x};
        far = {-far.y, far.x};
    }
    return true;
}

void PointLattice::close(int radius, double depth) {
    std::vector<size_t> covered;
    for (int y = 0; y < m_size.y; ++y)
        for (int x = 0; x < m_size.x; ++x) {
            Site& site = m_sites[indexOf({x, y})];
            if (site.height == vacant)
                continue;
            const auto column = uint32_t(int64_t(m_first.x) + x);
            const auto row = uint32_t(int64_t(m_first.y) + y);
            const uint32_t mixed = column * 0x9e3779b1U ^ row * 0x85ebca6bU;
            site.weight = 1e-4F * float((mixed ^ mixed >> 15) * 0xc2b2ae35U) / float(UINT32_MAX);
            float& reach = reachAround(glm::ivec2(x, y) / blockSide);
            reach = std::max(reach, site.reach);
            if (radius > 0 && isCovered({x, y}, radius, depth))
                covered.push_back(indexOf({x, y}));
        }
    for (const size_t index : covered)
        m_sites[index] = {};

    const std::vector<float> own = m_reaches;
    for (size_t index = 0; index < own.size(); ++index) {
        const glm::ivec2 block(index % size_t(m_blocks.x), index / size_t(m_blocks.x));
        const int spread = int(std::ceil(own[index] / blockSide));
        for (int y = std::max(block.y - spread, 0); y <= std::min(block.y + spread, m_blocks.y - 1); ++y)
            for (int x = std::max(block.x - spread, 0); x <= std::min(block.x + spread, m_blocks.x - 1); ++x)
                reachAround({x, y}) = std::max(reachAround({x, y}), own[index]);
    }
}

void PointLattice::findTriangle(glm::dvec2 place, double reach) {
    constexpr int mostSwaps = 200; // Against rounding errors; it takes about six.
    // No circle that is small enough, and passes within a cell of the place, gets this far.
    const double limit = 2 * reach + 2;
    const double apex = 3 * limit;
    m_triangle = {Site{place + glm::dvec2(0, apex)}, Site{place + apex * glm::dvec2(-0.87, -0.5)},
                  Site{place + apex * glm::dvec2(0.87, -0.5)}};
    m_foundAt = place;
    m_isSolid = false;
    double window = 2; // Near points first, as they shrink the circle fastest.
    for (int swaps = 0; swaps < mostSwaps;) {
        const Circumcircle circle(m_triangle);
        const glm::dvec2 centre = circle.first + circle.toCentre;
        const double radius = glm::length(circle.toCentre) + 0.01;
        const Site* entering = nullptr;
        double deepest = 1e-9;
        forEachSite(glm::max(place - window, centre - radius), glm::min(place + window, centre + radius),
                    [&](const Site& site) {
                        if (const double depth = circle.depthOf(site); depth > deepest) {
                            deepest = depth;
                            entering = &site;
                        }
                    });
        if (entering) {
            // The corner whose share of the place runs out first gives way, so that the place stays inside.
            const glm::dvec3 held = sharesOfCorners(m_triangle, place);
            const glm::dvec3 taken = sharesOfCorners(m_triangle, entering->place);
            const glm::dvec3 ratios =
                glm::mix(glm::dvec3(HUGE_VAL), held / taken, glm::greaterThan(taken, glm::dvec3(1e-12)));
            m_triangle.at(size_t(std::min_element(&ratios[0], &ratios[0] + 3) - &ratios[0])) = *entering;
            ++swaps;
        } else if (window < limit && glm::distance(place, centre) + radius > window) {
            window = std::min(2 * window, limit);
        } else {
            m_isSolid = std::ranges::all_of(m_triangle, [&](const Site& corner) { return radius <= corner.reach; });
            return;
        }
    }
}

double PointLattice::heightAt(glm::dvec2 place, double rim) {
    // Off the lines between points that lie on a grid, where the simplex method could go round in circles.
    place += glm::dvec2(1.37e-6, 0.61e-6);
    const double reach = reachAround(glm::ivec2(place) / blockSide);
    if (reach == 0)
        return HeightGrid::none;
    glm::dvec3 shares = sharesOfCorners(m_triangle, place);
    if (!(shares.x >= 0 && shares.y >= 0 && shares.z >= 0) || (!m_isSolid && glm::distance(place, m_foundAt) > 1)) {
        findTriangle(place, reach);
        shares = sharesOfCorners(m_triangle, place);
    }
    if (m_isSolid)
        return glm::dot(shares, glm::dvec3(m_triangle[0].height, m_triangle[1].height, m_triangle[2].height));

    double height = HeightGrid::none;
    forEachSite(place - rim, place + rim, [&](const Site& site) {
        if (const double distance = glm::distance(site.place, place); distance <= rim) {
            rim = distance;
            height = site.height;
        }
    });
    return height;
}

} // namespace oriel
