#pragma once

#include "core/import/formats/ifc/shell.h"

#include <functional>

namespace oriel::ifc {

/// A curved surface, as a function of two parameters. These need not be the schema's, but its normal is.
class Surface {
public:
    /// Of an endless surface, the part around `near` is prepared. Throws Error.
    Surface(Value surface, const Polyline& near, Modelling& modelling);

    glm::dvec2 low{0};
    glm::dvec2 high{0};
    glm::bvec2 isPeriodic{false}; ///< It closes on itself, so parameters may run on past their ends.
    glm::dvec2 pace{1};           ///< How far a unit of each parameter leads, on average.

    glm::dvec3 at(glm::dvec2 parameters) const;
    glm::dvec3 normalAt(glm::dvec2 parameters) const;
    /// Of the nearest point.
    glm::dvec2 parametersOf(glm::dvec3 point) const;
    /// Whether one parameter makes no difference here, as longitude at a pole.
    bool collapses(glm::dvec2 parameters, int axis) const;

private:
    void defineElementary(const Value& surface, const Polyline& near);
    void defineSwept(const Value& surface, const Polyline& near, Modelling& modelling);
    void defineSpline(const Value& surface);
    void survey();
    glm::dvec3 slope(glm::dvec2 parameters, int axis) const;
    glm::dvec2 descend(glm::dvec2 parameters, glm::dvec3 point) const;

    std::function<glm::dvec3(glm::dvec2)> m_function;
    glm::ivec2 m_cells{12};
    std::vector<std::pair<glm::dvec2, glm::dvec3>> m_samples;
    double m_tolerance;
};

/// The part of a surface within some loops, which run anticlockwise around it as seen from outside; with no loops,
/// all of it. The loops' points are kept as they are, so neighbouring faces meet. Throws Error.
Shell curvedFace(const Surface& surface, const std::vector<Polyline>& loops, bool facesAsSurface,
                 const Modelling& modelling);

} // namespace oriel::ifc
