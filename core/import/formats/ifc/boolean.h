#pragma once

#include "core/import/formats/ifc/shell.h"

namespace oriel::ifc {

enum class Operation { Difference, Union, Intersection };

/// The first solid less, with or within all the others. Faces nearer to each other than `tolerance` count as
/// coincident. An open first shell is trimmed, and gets no new faces. Throws Error.
Shell combined(Operation operation, const Shell& first, std::span<const Shell> others, double tolerance);

struct ConvexFace {
    Polyline corners;
    Paint paint;
};

/// Joins faces edge to edge: near corners become one, and a corner that lies on another face's side divides it.
Shell stitched(const std::vector<ConvexFace>& faces, double tolerance);

} // namespace oriel::ifc
