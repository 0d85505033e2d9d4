#include "core/import/formats/ifc/solids.h"

#include "core/import/formats/ifc/boolean.h"
#include "core/import/formats/ifc/faces.h"
#include "core/import/formats/ifc/placement.h"
#include "core/import/formats/ifc/sweeps.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::ifc {
namespace {

Region rectangleFrom(glm::dvec3 low, glm::dvec3 high) {
    return {{{low, {high.x, low.y, low.z}, {high.x, high.y, low.z}, {low.x, high.y, low.z}}}};
}

Shell blockFrom(glm::dvec3 low, glm::dvec3 high) {
    return extruded(rectangleFrom(low, high), {0, 0, high.z - low.z});
}

Shell primitiveAtOrigin(const Value& item, const Modelling& modelling) {
    const auto size = [&] { return glm::dvec3(item[1].number(), item[2].number(), item[3].number()); };
    if (item.is("IFCBLOCK", "IFCBOUNDINGBOX"))
        return blockFrom({}, size());
    if (item.is("IFCRECTANGULARPYRAMID"))
        return lofted({rectangleFrom({}, size()), {{{size() * glm::dvec3(0.5, 0.5, 1)}}}});
    if (item.is("IFCSPHERE")) {
        const double radius = item[1].number();
        const Polyline circle =
            ellipseOf(radius, radius, std::min<size_t>(modelling.chords(radius, fullTurn) * 2, 256));
        Region meridian{{Polyline()}, true};
        for (size_t index = 0; index <= circle.size() / 2; ++index)
            meridian.rings[0].emplace_back(index == circle.size() / 2 ? 0 : circle[index].y, 0, circle[index].x);
        return revolved(meridian, meridian, {}, {0, 0, 1}, fullTurn, modelling);
    }
    const double radius = item[2].number();
    const glm::dvec3 top(0, 0, item[1].number());
    const Region base{{ellipseOf(radius, radius, modelling.chords(radius, fullTurn))}};
    return item.is("IFCRIGHTCIRCULARCONE") ? lofted({base, {{{top}}}}) : extruded(base, top);
}

bool isHalfSpace(const Value& item) {
    return item.is("IFCHALFSPACESOLID", "IFCBOXEDHALFSPACE", "IFCPOLYGONALBOUNDEDHALFSPACE");
}

/// As much of it as can matter within a box.
Shell halfSpaceWithin(const Value& item, const Box& box, Modelling& modelling) {
    if (!item[0].is("IFCPLANE"))
        refuse(item[0]);
    const glm::dmat4 plane = frameOf(item[0][0]);
    const glm::dvec3 centre = transformed(glm::inverse(plane), box.centre());
    const double reach = box.diagonal() + modelling.sag();
    const double depth = std::abs(centre.z) + reach;
    // The flag says that the plane's normal points away from the material.
    const double bottom = item[1].isFalse() ? 0 : -depth;
    Shell block =
        blockFrom({centre.x - reach, centre.y - reach, bottom}, {centre.x + reach, centre.y + reach, bottom + depth});
    block.transform(plane);
    checkCoordinates(block);
    if (!item.is("IFCPOLYGONALBOUNDEDHALFSPACE"))
        return block;
    const glm::dmat4 frame = frameOf(item[2]);
    const double level = transformed(glm::inverse(frame), box.centre()).z;
    Shell prism = extruded(regionFrom({curveOf(item[3], modelling).points}, modelling), {0, 0, 1.5 * reach});
    prism.transform(glm::translate(frame, {0, 0, level - 0.75 * reach}));
    checkCoordinates(prism);
    return combined(Operation::Intersection, prism, {&block, 1}, modelling.tolerance());
}

bool isBoolean(const Value& item) {
    return item.is("IFCBOOLEANRESULT", "IFCBOOLEANCLIPPINGRESULT");
}

Shell wholeOf(const Value& item, Modelling& modelling) {
    Shell whole;
    for (const Shell& shell : shellsOf(item, modelling))
        whole.append(shell);
    return whole;
}

Shell booleanResult(const Value& item, Modelling& modelling) {
    // A chain of the same operation is done at once, however long it is.
    const std::string operation = item[0].text();
    std::vector<Value> seconds;
    Value first = item;
    Paint paint;
    for (; isBoolean(first) && first[0].text() == operation; first = first[1]) {
        const Modelling::Nested counted(modelling);
        seconds.push_back(first[2]);
        paint = paint ? paint : paintOfItem(first, modelling);
    }
    if (operation == "INTERSECTION" && isHalfSpace(first))
        std::swap(first, seconds.back());
    Shell solid = wholeOf(first, modelling);
    std::vector<Shell> others;
    for (const Value& second : seconds) {
        try {
            if (!isHalfSpace(second))
                others.push_back(wholeOf(second, modelling));
            else if (!solid.facets.empty())
                others.push_back(halfSpaceWithin(second, solid.bounds(), modelling));
        } catch (const Error& error) {
            modelling.shortfall = {operation == "UNION" ? Shortfall::Missing : Shortfall::Uncut, error.what()};
        }
    }
    if (operation == "DIFFERENCE")
        subtract(solid, others, modelling);
    else
        solid = combined(operation == "UNION" ? Operation::Union : Operation::Intersection, solid, others,
                         modelling.tolerance());
    for (Facet& facet : solid.facets)
        facet.paint = paint ? paint : facet.paint;
    return solid;
}

bool hasNoSurface(const Value& item) {
    const std::string_view type = item.type();
    return type.ends_with("CURVE") || type.ends_with("CURVEWITHKNOTS") || type.starts_with("IFCTEXTLITERAL") ||
           type.starts_with("IFCLIGHTSOURCE") ||
           item.is("IFCPOLYLINE", "IFCLINE", "IFCCIRCLE", "IFCELLIPSE", "IFCCARTESIANPOINT", "IFCGEOMETRICCURVESET",
                   "IFCANNOTATIONFILLAREA", "IFCSTYLEDITEM", "IFCVERTEXPOINT", "IFCEDGE", "IFCCURVESEGMENT");
}

std::vector<Shell> unpaintedShells(const Value& item, Modelling& modelling) {
    std::vector<Shell> shells;
    if (auto swept = sweptShape(item, modelling)) {
        shells.push_back(std::move(*swept));
    } else if (auto faced = facedShape(item, modelling)) {
        shells = std::move(*faced);
    } else if (isBoolean(item)) {
        shells.push_back(booleanResult(item, modelling));
    } else if (item.is("IFCCSGSOLID", "IFCGEOMETRICSET")) {
        for (const Value& part : item[0].items())
            std::ranges::move(shellsOf(part, modelling), std::back_inserter(shells));
    } else if (item.is("IFCBLOCK", "IFCBOUNDINGBOX", "IFCRECTANGULARPYRAMID", "IFCSPHERE", "IFCRIGHTCIRCULARCONE",
                       "IFCRIGHTCIRCULARCYLINDER")) {
        shells.push_back(primitiveAtOrigin(item, modelling));
        shells[0].transform(item.is("IFCBOUNDINGBOX") ? glm::translate(glm::dmat4(1), pointOf(item[0]))
                                                      : frameOf(item[0]));
    } else if (!hasNoSurface(item)) {
        refuse(item);
    }
    return shells;
}

} // namespace

void checkCoordinates(const Shell& shell) {
    if (!std::ranges::all_of(shell.points, [](glm::dvec3 point) { return glm::dot(point, point) < 1e30; }))
        throw Error("its shape has no usable size");
}

std::vector<Shell> shellsOf(const Value& item, Modelling& modelling) {
    const Modelling::Nested nested(modelling);
    std::vector<Shell> shells = unpaintedShells(item, modelling);
    const Paint paint = paintOfItem(item, modelling);
    for (Shell& shell : shells) {
        checkCoordinates(shell);
        shell.prime(paint);
    }
    return shells;
}

void subtract(Shell& solid, std::span<const Shell> cutters, Modelling& modelling) {
    try {
        solid = combined(Operation::Difference, solid, cutters, modelling.tolerance());
    } catch (const Error& error) {
        modelling.shortfall = {Shortfall::Uncut, error.what()};
    }
}

} // namespace oriel::ifc
