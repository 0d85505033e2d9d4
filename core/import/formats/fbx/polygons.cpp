#include "core/import/formats/fbx/polygons.h"

#include "core/base/text.h"
#include "core/import/geometry/mesh_data.h"
#include "core/import/limits.h"

#include <numeric>

namespace oriel::fbx {
namespace {

/// The last index of each polygon, and of each run of lines, has its bits inverted.
uint32_t pointOf(int32_t index) {
    return uint32_t(index < 0 ? ~index : index);
}

void addPolygons(Polygons& polygons, const std::vector<int32_t>& indices) {
    polygons.corners.reserve(indices.size());
    for (const int32_t index : indices) {
        polygons.corners.push_back(pointOf(index));
        if (index < 0 || polygons.corners.size() == indices.size())
            polygons.starts.push_back(uint32_t(polygons.corners.size()));
    }
}

void addSegments(Polygons& polygons, const std::vector<int32_t>& indices) {
    for (size_t next = 1; next < indices.size(); ++next)
        if (indices[next - 1] >= 0) {
            polygons.corners.insert(polygons.corners.end(), {pointOf(indices[next - 1]), pointOf(indices[next])});
            polygons.starts.push_back(uint32_t(polygons.corners.size()));
        }
}

void addLonePoints(Polygons& polygons, size_t count) {
    polygons.corners.resize(count);
    polygons.starts.resize(count + 1);
    std::iota(polygons.corners.begin(), polygons.corners.end(), 0U);
    std::iota(polygons.starts.begin(), polygons.starts.end(), 0U);
}

} // namespace

Polygons readPolygons(const Object& geometry, const glm::dmat4& nodeFromGeometry) {
    const bool isLine = geometry.kind == "Line";
    const std::vector<double> coordinates = geometry[isLine ? "Points" : "Vertices"].numbers();
    const std::vector<int32_t> indices = geometry[isLine ? "PointsIndex" : "PolygonVertexIndex"].integers();
    const size_t count = coordinates.size() / 3;
    limits::check(count, limits::primitives, "vertices in one mesh");
    limits::check(indices.size() / 3, limits::primitives, "triangles in one mesh");

    Polygons polygons;
    if (isLine)
        addSegments(polygons, indices);
    else if (indices.empty())
        addLonePoints(polygons, count);
    else
        addPolygons(polygons, indices);
    if (polygons.corners.empty())
        return polygons;
    if (const uint32_t highest = std::ranges::max(polygons.corners); highest >= count)
        throw Error("a face of " + inQuotes(geometry.name) + " uses vertex " + std::to_string(highest) +
                    ", and there are only " + std::to_string(count));

    const auto point = [&](size_t index) {
        return transformed(nodeFromGeometry,
                           glm::dvec3(coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]));
    };
    polygons.origin = originNear(point(polygons.corners[0]));
    polygons.points.reserve(count);
    for (size_t index = 0; index < count; ++index)
        polygons.points.emplace_back(point(index) - polygons.origin);
    return polygons;
}

} // namespace oriel::fbx
