#pragma once

#include "core/import/formats/ifc/curves.h"
#include "core/import/formats/ifc/looks.h"
#include "core/scene/model/box.h"

#include <array>

namespace oriel::ifc {

struct Facet {
    std::array<uint32_t, 3> corners; ///< Anticlockwise from outside.
    Paint paint = {};
};

/// The surface of one solid, or an open sheet.
struct Shell {
    std::vector<glm::dvec3> points;
    std::vector<Facet> facets;

    std::array<glm::dvec3, 3> cornersOf(const Facet& facet) const {
        return {points[facet.corners[0]], points[facet.corners[1]], points[facet.corners[2]]};
    }
    /// Along the facet's normal, and twice as long as its area.
    glm::dvec3 areaVector(const Facet& facet) const {
        const auto [a, b, c] = cornersOf(facet);
        return glm::cross(b - a, c - a);
    }
    Box bounds() const;
    /// Whether its sides balance, as those of any closed surface do, even with cracks or faces that are turned over.
    bool isClosed() const;

    /// A flat face. The largest ring is its outline, whose direction it keeps, and the others are holes.
    void addFace(std::vector<Polyline> rings, Paint paint = {});
    void append(const Shell& other);
    /// A mirror image still faces outwards.
    void transform(const glm::dmat4& change);
    void turnOver();
    /// Turns over the facets that disagree with most of the surface that they are joined to.
    void alignFacets();
    /// For a closed shell.
    void faceOutwards();
    /// Paints the facets that have no paint yet.
    void prime(Paint paint);
    /// Makes equal points one.
    void weld();
};

/// Along its normal, and twice as long as its area.
glm::dvec3 areaVectorOf(const Polyline& ring);
/// Triangles that cover a flat face, as indices into its rings laid end to end. The first ring is the outline.
std::vector<uint32_t> trianglesOf(const std::vector<Polyline>& rings);

} // namespace oriel::ifc
