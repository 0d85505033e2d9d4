#include "core/import/formats/ifc/placement.h"

#include "core/import/formats/ifc/alignment.h"
#include "core/import/formats/ifc/curves.h"
#include "core/import/limits.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::ifc {
namespace {

glm::dvec3 coordinatesIn(const Value& list) {
    std::array<double, 3> numbers{};
    if (list.readNumbers(numbers) < 2)
        throw Error("a point is missing");
    const glm::dvec3 point(numbers[0], numbers[1], numbers[2]);
    if (!(glm::length(point) < 1e14))
        throw Error("a point lies impossibly far away");
    return point;
}

/// Where two axes of a grid cross, each moved to its left by an offset. They count as straight.
glm::dvec3 crossingOf(const Value& intersection, Modelling& modelling) {
    std::array<double, 3> offsets{};
    intersection[1].readNumbers(offsets);
    std::array<glm::dvec3, 2> starts{};
    std::array<glm::dvec3, 2> ways{};
    for (size_t index = 0; index < 2; ++index) {
        const Value axis = intersection[0][index];
        const Polyline line = curveOf(axis[1], modelling).points;
        if (line.size() != 2)
            throw Error("it is placed on a curved grid");
        ways[index] = glm::normalize(line[1] - line[0]) * (axis[2].isFalse() ? -1.0 : 1.0);
        starts[index] = line[0] + offsets[index] * glm::dvec3(-ways[index].y, ways[index].x, 0);
    }
    const double along = glm::cross(starts[1] - starts[0], ways[1]).z / glm::cross(ways[0], ways[1]).z;
    return starts[0] + along * ways[0] + glm::dvec3(0, 0, offsets[2]);
}

} // namespace

glm::dvec3 pointOf(const Value& point) {
    return coordinatesIn(point[0]);
}

std::vector<glm::dvec3> pointsOf(const Value& list) {
    std::vector<glm::dvec3> points;
    for (const Value& point : list[0].items())
        points.push_back(coordinatesIn(point));
    return points;
}

glm::dvec3 directionOf(const Value& direction, glm::dvec3 otherwise) {
    const glm::dvec3 vector = direction ? coordinatesIn(direction[0]) : glm::dvec3(0);
    return glm::length(vector) > 1e-30 ? glm::normalize(vector) : otherwise;
}

glm::dmat4 frameAt(glm::dvec3 origin, glm::dvec3 z, glm::dvec3 towardsX) {
    glm::dvec3 y(0);
    for (const glm::dvec3 hint : {towardsX, glm::dvec3(1, 0, 0), glm::dvec3(0, 1, 0)})
        if (!(glm::length(y) > 1e-9))
            y = glm::cross(z, hint);
    y = glm::normalize(y);
    return {glm::dvec4(glm::cross(y, z), 0), glm::dvec4(y, 0), glm::dvec4(z, 0), glm::dvec4(origin, 1)};
}

glm::dmat4 frameOf(const Value& placement) {
    if (!placement)
        return glm::dmat4(1);
    if (placement.is("IFCAXIS2PLACEMENT2D"))
        return frameAt(pointOf(placement[0]), {0, 0, 1}, directionOf(placement[1], {1, 0, 0}));
    return frameAt(pointOf(placement[0]), directionOf(placement[1], {0, 0, 1}), directionOf(placement[2], {1, 0, 0}));
}

glm::dmat4 transformationOf(const Value& transformation) {
    if (!transformation)
        return glm::dmat4(1);
    const bool isFlat = transformation.type().find("2D") != std::string_view::npos;
    const glm::dvec3 z = directionOf(isFlat ? Value() : transformation[4], {0, 0, 1});
    const glm::dvec3 y = directionOf(transformation[1], glm::dvec3(0));
    const glm::dvec3 x = directionOf(transformation[0], isFlat ? glm::cross(y, z) : glm::dvec3(1, 0, 0));
    glm::dmat4 frame = frameAt(transformation[2] ? pointOf(transformation[2]) : glm::dvec3(0), z, x);
    if (glm::dot(glm::dvec3(frame[1]), y) < 0)
        frame[1] = -frame[1];
    const double scale = transformation[3].numberOr(1);
    return glm::scale(frame,
                      {scale, transformation[isFlat ? 4 : 5].numberOr(scale), transformation[6].numberOr(scale)});
}

glm::dmat4 worldFromObject(Value placement, Modelling& modelling) {
    glm::dmat4 world(1);
    for (size_t depth = 0; placement; ++depth) {
        if (depth > limits::nesting)
            throw Error("its placement refers to itself");
        Value parent = placement[0];
        if (placement.is("IFCLOCALPLACEMENT")) {
            world = frameOf(placement[1]) * world;
        } else if (placement.is("IFCLINEARPLACEMENT")) {
            world = (placement[2].is("IFCAXIS2PLACEMENT3D") ? frameOf(placement[2])
                                                            : linearFrameOf(placement[1], modelling)) *
                    world;
        } else if (placement.is("IFCGRIDPLACEMENT")) {
            // Before IFC 4.3 it does not name the placement of its grid.
            const size_t first = parent.is("IFCVIRTUALGRIDINTERSECTION") ? 0 : 1;
            const glm::dvec3 origin = crossingOf(placement[first], modelling);
            const Value towards = placement[first + 1];
            const glm::dvec3 x = towards.is("IFCVIRTUALGRIDINTERSECTION") ? crossingOf(towards, modelling) - origin
                                                                          : directionOf(towards, {1, 0, 0});
            world = frameAt(origin, {0, 0, 1}, x) * world;
            if (first == 0)
                parent = modelling.relations.gridOfAxis.first(parent[0][0])[5];
        } else {
            refuse(placement);
        }
        placement = parent;
    }
    return world;
}

size_t checkedIndex(double position, size_t count) {
    if (!(position >= 1 && position <= double(count)))
        throw Error("it uses a point that is not there");
    return size_t(position) - 1;
}

} // namespace oriel::ifc
