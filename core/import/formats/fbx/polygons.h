#pragma once

#include "core/import/formats/fbx/document.h"
#include "core/import/formats/fbx/layer_element.h"

namespace oriel::fbx {

/// The bare shape of a mesh or a line. A polygon of two corners is a line, and one of one corner a point.
struct Polygons {
    glm::dvec3 origin{0};
    std::vector<glm::vec3> points;    ///< FBX's control points, relative to the origin.
    std::vector<uint32_t> corners;    ///< Into the points.
    std::vector<uint32_t> starts{0U}; ///< Each polygon's first corner, and then the number of corners.

    uint32_t count() const { return uint32_t(starts.size() - 1); }
    uint32_t sizeOf(uint32_t polygon) const { return starts[polygon + 1] - starts[polygon]; }
    /// Counts on round the polygon.
    Corner corner(uint32_t polygon, uint32_t step) const {
        const uint32_t index = starts[polygon] + step % sizeOf(polygon);
        return {index, polygon, corners[index]};
    }
};

/// The points are moved by `nodeFromGeometry` while they are still doubles. Throws Error.
Polygons readPolygons(const Object& geometry, const glm::dmat4& nodeFromGeometry);

/// A normal for each corner, from the mesh's smoothing groups or hard edges. Empty if it has neither.
std::vector<glm::vec3> smoothedNormals(const Record& mesh, const Polygons& polygons);

} // namespace oriel::fbx
