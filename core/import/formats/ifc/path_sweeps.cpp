#include "core/import/formats/ifc/alignment.h"
#include "core/import/formats/ifc/placement.h"
#include "core/import/formats/ifc/surfaces.h"
#include "core/import/formats/ifc/sweeps.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::ifc {
namespace {

Curve directrixOf(const Value& curve, const Value& from, const Value& to, Modelling& modelling) {
    if (!from.is("IFCLENGTHMEASURE", "IFCNONNEGATIVELENGTHMEASURE") && from && to &&
        curve.is("IFCLINE", "IFCCIRCLE", "IFCELLIPSE"))
        return trimmedCurve(curve, from, to, true, modelling);
    const bool isByLength = from.type().ends_with("LENGTHMEASURE") || to.type().ends_with("LENGTHMEASURE");
    Curve path = isByLength ? curveByDistance(curve, modelling) : curveOf(curve, modelling);
    const double first = path.parameters.front();
    const double last = path.parameters.back();
    const double start = std::min(std::max(from.numberOr(first), first), last);
    const double end = std::min(to.numberOr(last), last);
    // Exporters agree on no parameter for the end of a chain of curves, and mean all of it.
    const bool meansAll =
        !isByLength && !isAlignmentCurve(curve) && start == first &&
        (to.numberOr(1) == 1 || curve.is("IFCCOMPOSITECURVE", "IFCINDEXEDPOLYCURVE", "IFCTRIMMEDCURVE"));
    return meansAll || end <= start ? std::move(path) : path.part(start, end);
}

/// Carries a region along a line, with mitred joints. `xAt` gives the direction of its x axis from a place and from
/// the direction that would not twist it.
template <class Reference>
Shell carried(const Region& region, const Curve& directrix, const Modelling& modelling, Reference xAt) {
    const Polyline& points = directrix.points;
    const bool isLoop = points.size() > 3 && glm::distance(points.front(), points.back()) < modelling.tolerance();
    const Polyline path = withoutRepeats(points, modelling.tolerance(), isLoop);
    const size_t count = path.size();
    if (count < 2)
        throw Error("a sweep has no length");
    checkShapeSize(count * region.rings[0].size());
    const auto wayFrom = [&](size_t index) { return glm::normalize(path[(index + 1) % count] - path[index]); };
    std::vector<Region> sections;
    glm::dvec3 x(0, 0, 1);
    for (size_t index = 0; index < count; ++index) {
        const glm::dvec3 in = wayFrom(index > 0 ? index - 1 : (isLoop ? count - 1 : 0));
        const glm::dvec3 out = index + 1 < count || isLoop ? wayFrom(index) : in;
        glm::dvec3 joint = glm::length(in + out) > 0.1 ? glm::normalize(in + out) : in;
        // An end is square to the curve itself, or a bend would not meet the straight piece that follows it.
        if (const glm::dvec3 way = index == 0 ? directrix.startWay : directrix.endWay;
            !isLoop && (index == 0 || index + 1 == count) && glm::dot(way, in) > 0.5)
            joint = way;
        // Square to the joint, and then stretched across the bend so that both legs keep their width.
        const glm::dvec3 bend = out - in;
        const auto across = [&](glm::dvec3 vector, glm::dvec3 from, glm::dvec3 to) {
            return vector - (from + to) * glm::dot(vector, to) / std::max(1 + glm::dot(from, to), 1e-3);
        };
        const glm::dmat4 frame = frameAt(path[index], joint, xAt(path[index], across(x, in, joint)));
        x = across(glm::dvec3(frame[0]), joint, out);
        Region& section = sections.emplace_back(placedRegion(region, frame));
        if (glm::length(bend) > 1e-9) {
            const glm::dvec3 inwards = glm::normalize(bend);
            for (Polyline& ring : section.rings)
                for (glm::dvec3& point : ring)
                    point += inwards * glm::dot(point - path[index], inwards) * (1 / glm::dot(joint, in) - 1);
        }
    }
    return lofted(sections, isLoop);
}

Shell sweptDisk(const Value& item, Modelling& modelling) {
    Curve path = directrixOf(item[0], item[3], item[4], modelling);
    if (item[5]) {
        const Polyline corners = withoutRepeats(path.points, modelling.tolerance(), false);
        std::vector<double> radii(corners.size(), item[5].number());
        radii.front() = radii.back() = 0;
        path = {};
        for (const glm::dvec3& point : rounded(corners, radii, modelling))
            path.add(point, double(path.points.size()));
    }
    const double outer = item[1].number();
    const double inner = item[2].numberOr(0);
    const size_t corners = modelling.chords(outer, fullTurn);
    const Region disk = regionFrom({ellipseOf(outer, outer, corners), ellipseOf(inner, inner, corners)}, modelling);
    return carried(disk, path, modelling, [](glm::dvec3, glm::dvec3 untwisted) { return untwisted; });
}

Shell guidedSweep(const Value& item, Modelling& modelling) {
    const Curve path = directrixOf(item[2], item[3], item[4], modelling);
    const Value guide = item[5];
    std::optional<Surface> surface;
    glm::dvec3 fixed(0, 0, 1);
    if (guide.is("IFCPLANE"))
        fixed = glm::dvec3(frameOf(guide[0])[2]);
    else if (guide.is("IFCDIRECTION"))
        fixed = directionOf(guide, fixed);
    else
        surface.emplace(guide, path.points, modelling);
    Shell shell;
    for (const Region& region : regionsOf(item[0], modelling))
        shell.append(carried(region, path, modelling, [&](glm::dvec3 place, glm::dvec3) {
            return surface ? surface->normalAt(surface->parametersOf(place)) : fixed;
        }));
    shell.transform(frameOf(item[1]));
    return shell;
}

/// From a section's plane to the frame of its alignment, which is `along` there. The section's x runs to the left, and
/// its y up its axis. By the standard that axis is given in this frame, but some programs give it in the model's; it
/// then has a part along x, which would otherwise mean nothing.
glm::dmat4 placeOfSection(const Value& place, const glm::dmat4& along) {
    glm::dvec3 up = directionOf(place[1], {0, 0, 1});
    if (std::abs(up.x) > 1e-9)
        up = up * glm::dmat3(along);
    return frameAt(offsetsOf(place[0]), {1, 0, 0}, {0, up.z, -up.y});
}

/// An IfcSectionedSpine, whose sections have places of their own, or an IfcSectionedSolidHorizontal.
Shell sectionedSolid(const Value& item, Modelling& modelling) {
    const std::vector<Value> profiles = item[1].items();
    const std::vector<Value> places = item[2].items();
    if (profiles.size() != places.size() || profiles.size() < 2)
        throw Error("its sections do not match their places");
    const Curve path = curveByDistance(item[0], modelling);
    const std::vector<Region> first = regionsOf(profiles[0], modelling);
    Shell shell;
    for (size_t part = 0; part < first.size(); ++part) {
        std::vector<Region> sections;
        Region before;
        for (size_t index = 0; index < profiles.size(); ++index) {
            const Region region = matchingRegions(first, profiles[index], modelling)[part];
            if (item.is("IFCSECTIONEDSPINE")) {
                sections.push_back(placedRegion(region, frameOf(places[index])));
                continue;
            }
            const double end = places[index][0][0].number();
            const Region upright = placedRegion(region, placeOfSection(places[index], frameAlong(path, end)));
            const double start = index > 0 ? places[index - 1][0][0].number() : end;
            for (const double station : path.parameters)
                if (station > start && station < end)
                    sections.push_back(placedRegion(blendedRegion(before, upright, (station - start) / (end - start)),
                                                    frameAlong(path, station)));
            sections.push_back(placedRegion(upright, frameAlong(path, end)));
            checkShapeSize(sections.size() * upright.rings[0].size());
            before = upright;
        }
        shell.append(lofted(sections));
    }
    return shell;
}

} // namespace

std::optional<Shell> shapeAlongCurve(const Value& item, Modelling& modelling) {
    if (item.is("IFCSWEPTDISKSOLID", "IFCSWEPTDISKSOLIDPOLYGONAL"))
        return sweptDisk(item, modelling);
    if (item.is("IFCSURFACECURVESWEPTAREASOLID", "IFCFIXEDREFERENCESWEPTAREASOLID",
                "IFCDIRECTRIXDERIVEDREFERENCESWEPTAREASOLID"))
        return guidedSweep(item, modelling);
    if (item.is("IFCSECTIONEDSPINE", "IFCSECTIONEDSOLIDHORIZONTAL"))
        return sectionedSolid(item, modelling);
    return std::nullopt;
}

} // namespace oriel::ifc
