#pragma once

#include "core/scene/model/mesh.h"

#include <bitset>
#include <cmath>
#include <limits>

/// What takes a pass over all of a mesh's vertices. Each is worked out once, and shared by all threads for as long as
/// the mesh lives.
namespace oriel {

/// How wide a disc each point of a cloud needs to leave no gaps between it and its neighbours, in the mesh's space.
struct PointWidths {
    static constexpr float stepsPerDoubling = 8;

    float narrowest = 0;  ///< The width of step 0.
    Array<uint8_t> steps; ///< For each point.
    float typical = 0;    ///< The median.

    float of(size_t point) const { return narrowest * std::exp2(float(steps[point]) / stepsPerDoubling); }
};

PointWidths pointWidthsOf(const std::shared_ptr<const Mesh>& cloud);

/// Of a scalar field's finite values.
struct ScalarSummary {
    float least = std::numeric_limits<float>::max();
    float most = std::numeric_limits<float>::lowest();
    std::bitset<256> codes; ///< Those from 0 to 255, rounded down.
};

/// `field` is an index into the mesh's scalars.
ScalarSummary summaryOf(const std::shared_ptr<const Mesh>& mesh, size_t field);

/// All of the above, to be stored beside a mesh.
struct MeshFacts {
    PointWidths widths; ///< Of a cloud.
    Array<ScalarSummary> summaries;
};

MeshFacts factsOf(const std::shared_ptr<const Mesh>& mesh);
/// Spares working them out again. Their arrays must last as long as the mesh does.
void adoptFacts(const std::shared_ptr<const Mesh>& mesh, const MeshFacts& facts);

} // namespace oriel
