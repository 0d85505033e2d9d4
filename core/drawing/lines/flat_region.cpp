#include "core/drawing/lines/flat_region.h"

#include <clipper.hpp>

namespace oriel {
namespace {

/// Clipper works in whole numbers.
constexpr double clipperStepsPerUnit = 1 << 22;

ClipperLib::Paths clipperPathsOf(std::span<const FlatPath> loops) {
    ClipperLib::Paths paths;
    for (const FlatPath& loop : loops) {
        ClipperLib::Path& path = paths.emplace_back();
        for (const glm::dvec2& point : loop)
            path.emplace_back(std::llround(point.x * clipperStepsPerUnit), std::llround(point.y * clipperStepsPerUnit));
    }
    return paths;
}

std::vector<FlatPath> flatPathsOf(const ClipperLib::Paths& paths) {
    std::vector<FlatPath> loops;
    for (const ClipperLib::Path& path : paths) {
        FlatPath& loop = loops.emplace_back();
        for (const ClipperLib::IntPoint& point : path)
            loop.push_back(glm::dvec2(point.X, point.Y) / clipperStepsPerUnit);
    }
    return loops;
}

std::vector<FlatPath> combinedLoops(std::span<const FlatPath> subject, ClipperLib::ClipType operation,
                                    std::span<const FlatPath> other) {
    ClipperLib::Clipper clipper;
    clipper.AddPaths(clipperPathsOf(subject), ClipperLib::ptSubject, true);
    clipper.AddPaths(clipperPathsOf(other), ClipperLib::ptClip, true);
    ClipperLib::Paths result;
    clipper.Execute(operation, result, ClipperLib::pftNonZero);
    return flatPathsOf(result);
}

} // namespace

FlatRegion::FlatRegion(std::span<const FlatPath> loops) : m_loops(combinedLoops(loops, ClipperLib::ctUnion, {})) {}

FlatRegion FlatRegion::with(const FlatRegion& other) const {
    FlatRegion result;
    result.m_loops = combinedLoops(m_loops, ClipperLib::ctUnion, other.m_loops);
    return result;
}

FlatRegion FlatRegion::within(glm::dvec2 min, glm::dvec2 max) const {
    const std::array box = {FlatPath{min, {max.x, min.y}, max, {min.x, max.y}}};
    FlatRegion result;
    result.m_loops = combinedLoops(m_loops, ClipperLib::ctIntersection, box);
    return result;
}

FlatRegion FlatRegion::fused(double gap) const {
    constexpr double longestMitre = 20;
    const double out = std::round(gap / 2 * clipperStepsPerUnit);
    const double sliver = std::round(out / 100);
    ClipperLib::Paths paths = clipperPathsOf(m_loops);
    for (const double distance : {out, -out - sliver, sliver}) {
        // A side that is only a rounding error long has any direction, and would grow into a spike.
        ClipperLib::CleanPolygons(paths, sliver / 2);
        ClipperLib::ClipperOffset offset(longestMitre);
        offset.AddPaths(paths, ClipperLib::jtMiter, ClipperLib::etClosedPolygon);
        offset.Execute(paths, distance);
    }
    FlatRegion result;
    result.m_loops = flatPathsOf(paths);
    return result;
}

RegionCover::RegionCover(const FlatRegion& region) {
    std::vector<Box> boxes;
    for (const FlatPath& loop : region.loops())
        for (size_t index = 0; index < loop.size(); ++index) {
            m_sides.push_back({loop[index], loop[(index + 1) % loop.size()]});
            m_bounds.add(boxes.emplace_back(flatBounds(m_sides.back()[0], m_sides.back()[1])));
        }
    m_tree = BoundsTree(boxes);
}

void RegionCover::addCovered(const FlatLine& line, double aside, StretchSet& covered) const {
    if (m_sides.empty() || !line.passes(m_bounds, 2 * std::abs(aside)))
        return;
    // From outside, each side that is crossed leads in or out.
    const double runUp = m_bounds.diagonal() + m_bounds.distanceTo({line.start, 0}) + 1;
    const glm::dvec2 shift = turnedLeft(line.direction) * aside;
    const FlatLine path(line.at(-runUp) + shift, line.at(line.length) + shift);
    std::vector<double> crossings;
    m_tree.search([&](const Box& box) { return path.passes(box, 1e-9); },
                  [&](uint32_t index) {
                      const glm::dvec2 one = line.placeOf(m_sides[index][0] - shift);
                      const glm::dvec2 other = line.placeOf(m_sides[index][1] - shift);
                      if ((one.y > 0) != (other.y > 0))
                          crossings.push_back(glm::mix(one.x, other.x, one.y / (one.y - other.y)));
                      return false;
                  });
    std::erase_if(crossings, [&](double distance) { return distance >= line.length; });
    std::ranges::sort(crossings);
    crossings.push_back(line.length);
    for (size_t index = 1; index < crossings.size(); index += 2)
        if (crossings[index] > 0)
            covered.add({std::max(crossings[index - 1], 0.0), crossings[index]}, 0);
}

} // namespace oriel
