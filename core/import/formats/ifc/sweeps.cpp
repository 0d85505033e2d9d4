#include "core/import/formats/ifc/sweeps.h"

#include "core/import/formats/ifc/placement.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::ifc {
namespace {

/// Repeats points, evenly, so that a ring can be joined to one that has more.
Polyline stretched(const Polyline& ring, size_t count) {
    Polyline points(count);
    for (size_t index = 0; index < count; ++index)
        points[index] = ring[index * ring.size() / count];
    return points;
}

void matchRings(Region& one, Region& other) {
    if (one.rings.size() != other.rings.size())
        throw Error("its sections differ in their holes");
    for (size_t ring = 0; ring < one.rings.size(); ++ring) {
        const size_t count = std::max(one.rings[ring].size(), other.rings[ring].size());
        one.rings[ring] = stretched(one.rings[ring], count);
        other.rings[ring] = stretched(other.rings[ring], count);
    }
}

void addWalls(Region low, Region high, Shell& shell) {
    matchRings(low, high);
    for (size_t ring = 0; ring < low.rings.size(); ++ring) {
        const auto first = uint32_t(shell.points.size());
        const auto count = uint32_t(low.rings[ring].size());
        checkShapeSize(first);
        for (const Region* section : {&low, &high})
            shell.points.insert(shell.points.end(), section->rings[ring].begin(), section->rings[ring].end());
        for (uint32_t index = low.isOpen ? 1 : 0; index < count; ++index) {
            const uint32_t from = first + (index + count - 1) % count;
            const uint32_t to = first + index;
            shell.facets.push_back({{from, to, to + count}});
            shell.facets.push_back({{from, to + count, from + count}});
        }
    }
}

} // namespace

Region placedRegion(Region region, const glm::dmat4& change) {
    for (Polyline& ring : region.rings)
        for (glm::dvec3& point : ring)
            point = transformed(change, point);
    return region;
}

Region blendedRegion(Region start, Region end, double share) {
    matchRings(start, end);
    for (size_t ring = 0; ring < start.rings.size(); ++ring)
        for (size_t index = 0; index < start.rings[ring].size(); ++index)
            start.rings[ring][index] += (end.rings[ring][index] - start.rings[ring][index]) * share;
    return start;
}

std::vector<Region> matchingRegions(const std::vector<Region>& start, const Value& endProfile, Modelling& modelling) {
    std::vector<Region> end = endProfile ? regionsOf(endProfile, modelling) : start;
    if (end.size() != start.size())
        throw Error("its sections differ in their parts");
    return end;
}

Shell lofted(const std::vector<Region>& sections, bool isLoop) {
    Shell shell;
    if (sections.size() < 2)
        throw Error("a sweep has no length");
    if (!isLoop && !sections[0].isOpen) {
        shell.addFace(sections.front().rings);
        shell.turnOver();
        shell.addFace(sections.back().rings);
    }
    for (size_t index = 1; index < sections.size() + (isLoop ? 1 : 0); ++index)
        addWalls(sections[index - 1], sections[index % sections.size()], shell);
    shell.faceOutwards();
    return shell;
}

Shell extruded(const Region& region, glm::dvec3 offset) {
    return lofted({region, placedRegion(region, glm::translate(glm::dmat4(1), offset))});
}

Shell revolved(const Region& start, const Region& end, glm::dvec3 pivot, glm::dvec3 axis, double angle,
               const Modelling& modelling) {
    double radius = 0;
    for (const glm::dvec3& point : start.rings[0])
        radius = std::max(radius, glm::length(glm::cross(point - pivot, axis)));
    const bool isLoop = std::abs(angle) > fullTurn - 1e-5;
    angle = isLoop ? fullTurn : angle;
    const size_t steps = modelling.chords(radius, angle);
    checkShapeSize(steps * start.rings[0].size());
    std::vector<Region> sections;
    for (size_t step = 0; step < steps + (isLoop ? 0 : 1); ++step) {
        const double share = double(step) / double(steps);
        const glm::dmat4 turn = glm::rotate(glm::translate(glm::dmat4(1), pivot), angle * share, axis);
        sections.push_back(placedRegion(blendedRegion(start, end, share), glm::translate(turn, -pivot)));
    }
    return lofted(sections, isLoop);
}

std::optional<Shell> sweptShape(const Value& item, Modelling& modelling) {
    const bool isExtrusion =
        item.is("IFCEXTRUDEDAREASOLID", "IFCEXTRUDEDAREASOLIDTAPERED", "IFCSURFACEOFLINEAREXTRUSION");
    if (!isExtrusion && !item.is("IFCREVOLVEDAREASOLID", "IFCREVOLVEDAREASOLIDTAPERED", "IFCSURFACEOFREVOLUTION"))
        return shapeAlongCurve(item, modelling);
    const std::vector<Region> starts = regionsOf(item[0], modelling);
    const std::vector<Region> ends = matchingRegions(starts, item[4], modelling);
    Shell shell;
    for (size_t index = 0; index < starts.size(); ++index) {
        if (isExtrusion) {
            const glm::dvec3 offset = directionOf(item[2], {0, 0, 1}) * item[3].number();
            shell.append(lofted({starts[index], placedRegion(ends[index], glm::translate(glm::dmat4(1), offset))}));
        } else {
            const double angle = item[3] ? item[3].number() * modelling.units.radians : fullTurn;
            shell.append(revolved(starts[index], ends[index], pointOf(item[2][0]), directionOf(item[2][1], {0, 0, 1}),
                                  angle, modelling));
        }
    }
    shell.transform(frameOf(item[1]));
    return shell;
}

} // namespace oriel::ifc
