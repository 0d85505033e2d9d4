#include "app/reader/cad/step_cycles.h"

#include "core/import/limits.h"

#include <Interface_EntityIterator.hxx>
#include <Interface_Graph.hxx>
#include <StepGeom_CompositeCurveSegment.hxx>
#include <StepRepr_Representation.hxx>
#include <StepRepr_RepresentationItem.hxx>
#include <StepRepr_RepresentationMap.hxx>

#include <algorithm>
#include <vector>

namespace oriel::cad {
namespace {

/// Geometry, topology, and what leads from one such item to another. Other entities may refer to each other in peace.
bool definesShape(const Standard_Transient& entity) {
    return entity.IsKind(STANDARD_TYPE(StepRepr_RepresentationItem)) ||
           entity.IsKind(STANDARD_TYPE(StepRepr_Representation)) ||
           entity.IsKind(STANDARD_TYPE(StepRepr_RepresentationMap)) ||
           entity.IsKind(STANDARD_TYPE(StepGeom_CompositeCurveSegment));
}

/// Of the longest chain of definitions that starts at an entity. `known` has it by the entity's number, or else 0.
/// A cycle is a chain without an end, so one limit serves for both.
size_t chainLengthOf(const Interface_Graph& entities, int number, size_t depth, std::vector<size_t>& known) {
    if (number == 0 || !definesShape(*entities.Entity(number)))
        return 0;
    size_t& length = known[size_t(number)];
    if (depth + length > limits::nesting)
        throw Error("it is damaged: one of its shapes is defined by itself, or through over " +
                    std::to_string(limits::nesting) + " others");
    if (length > 0)
        return length;
    size_t longest = 0;
    for (Interface_EntityIterator part = entities.Shareds(entities.Entity(number)); part.More(); part.Next())
        longest = std::max(longest, chainLengthOf(entities, entities.EntityNumber(part.Value()), depth + 1, known));
    return length = longest + 1;
}

} // namespace

void refuseEndlessShapes(const Interface_Graph& entities) {
    std::vector<size_t> known(size_t(entities.Size()) + 1);
    for (int number = 1; number <= entities.Size(); ++number)
        chainLengthOf(entities, number, 0, known);
}

} // namespace oriel::cad
