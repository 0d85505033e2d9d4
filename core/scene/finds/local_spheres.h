#pragma once

#include "core/scene/model/mesh.h"

namespace oriel {

/// A number for each vertex of a mesh of triangles, in the mesh's space.
struct VertexRelief {
    Array<float> values;
    /// The size that few values exceed, away from the edges of the find.
    double usualLimit = 0;
};

/// The mean curvature within `radius` of each vertex; positive where the surface is convex.
VertexRelief curvatureWithin(const Mesh& mesh, double radius);
/// The height of each vertex above the surface as smoothed over `radius`. Narrower marks hardly move that surface.
VertexRelief heightAboveSmoothed(const Mesh& mesh, double radius);

} // namespace oriel
