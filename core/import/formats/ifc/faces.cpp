#include "core/import/formats/ifc/faces.h"

#include "core/import/formats/ifc/placement.h"
#include "core/import/formats/ifc/surfaces.h"

namespace oriel::ifc {
namespace {

/// From its start to its end. Both faces at an edge get the very same points.
Polyline edgeOf(const Value& edge, Modelling& modelling) {
    const Modelling::Nested nested(modelling);
    if (edge.is("IFCORIENTEDEDGE")) {
        Polyline points = edgeOf(edge[2], modelling);
        if (edge[3].isFalse())
            std::ranges::reverse(points);
        return points;
    }
    const Value from = edge[0][0];
    const Value to = edge[1][0];
    Polyline points(2);
    if (edge.is("IFCEDGECURVE")) {
        Value curve = edge[2];
        bool isForward = !edge[3].isFalse();
        if (curve.is("IFCSURFACECURVE", "IFCSEAMCURVE", "IFCINTERSECTIONCURVE"))
            curve = curve[0];
        if (curve.is("IFCTRIMMEDCURVE")) {
            isForward = isForward != curve[3].isFalse();
            curve = curve[0];
        }
        points = trimmedCurve(curve, from, to, isForward, modelling).points;
    }
    points.front() = pointOf(from);
    points.back() = pointOf(to);
    return points;
}

/// Programs that build on OpenCASCADE list the edges of a loop in any order, and turn some the wrong way. So an edge
/// that does not go on from the one before gives way to one that does, or else to one that does so backwards.
Polyline chained(std::vector<Polyline> edges, double tolerance) {
    constexpr std::ptrdiff_t mostSearched = 1000;
    Polyline points;
    for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
        const auto last = edge + std::min(edges.end() - edge, mostSearched);
        const auto meets = [&](glm::dvec3 end) {
            return points.empty() || glm::distance(points.back(), end) < tolerance;
        };
        auto next = std::find_if(edge, last, [&](const Polyline& other) { return meets(other.front()); });
        if (next == last)
            next = std::find_if(edge, last, [&](const Polyline& other) { return meets(other.back()); });
        if (next != last) {
            std::rotate(edge, next, next + 1);
            if (!meets(edge->front()))
                std::ranges::reverse(*edge);
        }
        points.insert(points.end(), edge->begin(), edge->end());
    }
    return points;
}

Polyline loopOf(const Value& bound, Modelling& modelling) {
    const Value loop = bound[0];
    Polyline points;
    if (loop.is("IFCPOLYLOOP")) {
        for (const Value& point : loop[0].items())
            points.push_back(pointOf(point));
    } else if (loop.is("IFCEDGELOOP")) {
        std::vector<Polyline> edges;
        size_t size = 0;
        for (const Value& edge : loop[0].items())
            checkShapeSize(size += edges.emplace_back(edgeOf(edge, modelling)).size());
        points = chained(std::move(edges), modelling.tolerance());
    } else if (loop.is("IFCVERTEXLOOP")) {
        points = {pointOf(loop[0][0])};
    } else {
        refuse(loop);
    }
    if (bound[1].isFalse())
        std::ranges::reverse(points);
    return withoutRepeats(std::move(points), modelling.tolerance() / 16, true);
}

void addBoundedFace(const Value& face, Modelling& modelling, Shell& shell) {
    if (!face.is("IFCFACE", "IFCFACESURFACE", "IFCADVANCEDFACE"))
        refuse(face);
    std::vector<Polyline> loops;
    for (const Value& bound : face[0].items())
        loops.push_back(loopOf(bound, modelling));
    const Paint paint = paintOfItem(face, modelling);
    const Value surface = face[1];
    if (!surface || surface.is("IFCPLANE", "IFCCURVEBOUNDEDPLANE"))
        return shell.addFace(std::move(loops), paint);
    Polyline all;
    for (const Polyline& loop : loops)
        all.insert(all.end(), loop.begin(), loop.end());
    Shell curved = curvedFace(Surface(surface, all, modelling), loops, !face[2].isFalse(), modelling);
    curved.prime(paint);
    shell.append(curved);
}

Shell connectedFaces(const Value& set, Modelling& modelling) {
    if (!set.is("IFCCLOSEDSHELL", "IFCOPENSHELL", "IFCCONNECTEDFACESET"))
        refuse(set);
    Shell shell;
    for (const Value& face : set[0].items()) {
        try {
            addBoundedFace(face, modelling, shell);
        } catch (const Error& error) {
            modelling.shortfall = {Shortfall::Missing, error.what()};
        }
    }
    shell.prime(paintOfItem(set, modelling));
    shell.alignFacets(); // Some exporters wind each face as it happens to come.
    if (set.is("IFCCLOSEDSHELL") || shell.isClosed())
        shell.faceOutwards();
    return shell;
}

Shell faceSet(const Value& set, Modelling& modelling) {
    const bool isPolygonal = set.is("IFCPOLYGONALFACESET");
    const Polyline points = pointsOf(set[0]);
    // In the first edition of IFC4 this place holds lists of indices of normals.
    const Value renumbering = set[isPolygonal ? 3 : 4];
    const std::vector<double> order = renumbering[0].isNumber() ? renumbering.numbers() : std::vector<double>();
    const auto indexOf = [&](double position) {
        return uint32_t(
            checkedIndex(order.empty() ? position : order[checkedIndex(position, order.size())], points.size()));
    };
    const std::vector<Value> faces = set[isPolygonal ? 2 : 3].items();
    std::vector<Paint> paints = paintsOfFaces(set, modelling);
    paints.resize(faces.size());
    // Of an IfcTriangulatedIrregularNetwork. Negative ones mark holes.
    std::vector<double> flags = set[5].numbers();
    flags.resize(faces.size());
    Shell shell;
    if (!isPolygonal)
        shell.points = points;
    for (size_t index = 0; index < faces.size(); ++index) {
        if (isPolygonal) {
            std::vector<Value> lists = faces[index][1].items();
            lists.insert(lists.begin(), faces[index][0]);
            std::vector<Polyline> rings(lists.size());
            for (size_t ring = 0; ring < lists.size(); ++ring)
                for (const double position : lists[ring].numbers())
                    rings[ring].push_back(points[indexOf(position)]);
            shell.addFace(std::move(rings), paints[index] ? paints[index] : paintOfItem(faces[index], modelling));
        } else if (flags[index] >= 0) {
            std::array<double, 3> corners{};
            faces[index].readNumbers(corners);
            shell.facets.push_back({{indexOf(corners[0]), indexOf(corners[1]), indexOf(corners[2])}, paints[index]});
        }
    }
    if (shell.isClosed())
        shell.faceOutwards();
    return shell;
}

Shell boundedPlane(const Value& item, Modelling& modelling) {
    std::vector<Polyline> rings;
    if (item.is("IFCCURVEBOUNDEDPLANE")) {
        std::vector<Value> curves = item[2].items();
        curves.insert(curves.begin(), item[1]);
        for (const Value& curve : curves)
            rings.push_back(withoutRepeats(curveOf(curve, modelling).points, modelling.tolerance(), true));
    } else {
        const glm::dvec3 low(item[1].number(), item[2].number(), 0);
        const glm::dvec3 high(item[3].number(), item[4].number(), 0);
        rings = {{low, {high.x, low.y, 0}, high, {low.x, high.y, 0}}};
    }
    Shell shell;
    shell.addFace(std::move(rings));
    shell.transform(frameOf(item[0][0]));
    return shell;
}

} // namespace

std::optional<std::vector<Shell>> facedShape(const Value& item, Modelling& modelling) {
    std::vector<Shell> shells;
    if (item.is("IFCFACETEDBREP", "IFCFACETEDBREPWITHVOIDS", "IFCADVANCEDBREP", "IFCADVANCEDBREPWITHVOIDS")) {
        shells.push_back(connectedFaces(item[0], modelling));
        for (const Value& hollow : item[1].items()) {
            Shell lining = connectedFaces(hollow, modelling);
            lining.turnOver();
            shells[0].append(lining);
        }
    } else if (item.is("IFCSHELLBASEDSURFACEMODEL", "IFCFACEBASEDSURFACEMODEL")) {
        for (const Value& set : item[0].items())
            shells.push_back(connectedFaces(set, modelling));
    } else if (item.is("IFCCLOSEDSHELL", "IFCOPENSHELL", "IFCCONNECTEDFACESET")) {
        shells.push_back(connectedFaces(item, modelling));
    } else if (item.is("IFCTRIANGULATEDFACESET", "IFCTRIANGULATEDIRREGULARNETWORK", "IFCPOLYGONALFACESET")) {
        shells.push_back(faceSet(item, modelling));
    } else if (item.is("IFCFACE", "IFCFACESURFACE", "IFCADVANCEDFACE")) {
        addBoundedFace(item, modelling, shells.emplace_back());
    } else if (item.is("IFCCURVEBOUNDEDPLANE") || (item.is("IFCRECTANGULARTRIMMEDSURFACE") && item[0].is("IFCPLANE"))) {
        shells.push_back(boundedPlane(item, modelling));
    } else if (item.is("IFCBSPLINESURFACEWITHKNOTS", "IFCRATIONALBSPLINESURFACEWITHKNOTS")) {
        shells.push_back(curvedFace(Surface(item, {}, modelling), {}, true, modelling));
    } else {
        return std::nullopt;
    }
    return shells;
}

} // namespace oriel::ifc
