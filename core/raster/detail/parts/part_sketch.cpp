#include "core/raster/detail/parts/part_sketch.h"

#include "core/base/colour.h"

#include <algorithm>
#include <set>

namespace oriel {
namespace {

constexpr int mostCellsAcross = 24;
constexpr double mostSketchTriangles = 4000;

/// Of a few that are spread over the array.
glm::vec4 meanColourOf(const Array<glm::u8vec4>& colours) {
    constexpr int samples = 8;
    glm::vec4 sum(0);
    for (int index = 0; index < samples; ++index)
        sum += glm::vec4(colours[size_t(glm::fract(0.5 + 0.618034 * index) * double(colours.size()))]) / 255.0F;
    return {linearFromSrgb(glm::vec3(sum) / float(samples)), sum.a / samples};
}

double sideAreaOf(const Box& box) {
    const glm::dvec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

class FacetList {
public:
    explicit FacetList(glm::dvec3 origin) : m_origin(origin) {}

    void add(const std::array<glm::dvec3, 3>& corners, glm::u8vec4 colour) {
        const glm::dvec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        const glm::vec3 normal = glm::length(area) > 0 ? glm::normalize(area) : glm::dvec3(0, 1, 0);
        for (const glm::dvec3& corner : corners) {
            m_indices.push_back(uint32_t(m_positions.size()));
            m_positions.emplace_back(corner - m_origin);
            m_normals.push_back(normal);
            m_colours.push_back(colour);
        }
    }

    /// Every other corner of a box gives the least solid that fills its outline along all three axes.
    void addTetrahedron(const Box& box, glm::u8vec4 colour) {
        for (const glm::ivec3 face : {glm::ivec3(0, 3, 5), {0, 6, 3}, {0, 5, 6}, {3, 6, 5}})
            add({box.corner(face.x), box.corner(face.y), box.corner(face.z)}, colour);
    }

    Mesh takeMesh() {
        return {.origin = m_origin,
                .positions = std::move(m_positions),
                .normals = std::move(m_normals),
                .colours = std::move(m_colours),
                .indices = std::move(m_indices)};
    }

private:
    glm::dvec3 m_origin;
    std::vector<glm::vec3> m_positions;
    std::vector<glm::vec3> m_normals;
    std::vector<glm::u8vec4> m_colours;
    std::vector<uint32_t> m_indices;
};

/// Merges the vertices that are nearest to one point of a lattice. That spans the mesh's own box with two points or
/// more along each side, so slabs and rods keep their thickness.
void addCoarsened(FacetList& facets, const SketchedPart& part, double cell) {
    const Mesh& mesh = *part.instance->mesh;
    const glm::dmat4& worldFromMesh = part.instance->worldFromMesh;
    const glm::dvec3 size = glm::max(glm::dvec3(mesh.bounds().size()), 1e-30);
    const glm::dvec3 scale(glm::length(worldFromMesh[0]), glm::length(worldFromMesh[1]), glm::length(worldFromMesh[2]));
    const glm::dvec3 steps = glm::clamp(glm::round(size * scale / cell), 1.0, double(mostCellsAcross));
    const glm::uvec3 points = glm::uvec3(steps) + 1U;
    std::vector<glm::dvec4> sums(size_t(points.x) * points.y * points.z, glm::dvec4(0));
    std::vector<uint32_t> pointOfCorner;
    pointOfCorner.reserve(mesh.indices.size());
    for (const uint32_t vertex : mesh.indices) {
        const glm::dvec3 position = mesh.positions[vertex];
        const glm::uvec3 point =
            glm::min(glm::uvec3((position - glm::dvec3(mesh.bounds().min)) / size * steps + 0.5), points - 1U);
        sums[pointOfCorner.emplace_back(point.x + points.x * (point.y + points.y * point.z))] +=
            glm::dvec4(position, 1);
    }

    const glm::u8vec4 colour = packedColour(part.colour);
    const bool isMirrored = part.instance->isMirrored();
    const auto placeOf = [&](uint32_t point) {
        return transformed(worldFromMesh, glm::dvec3(sums[point]) / sums[point].w);
    };
    std::set<std::array<uint32_t, 3>> known;
    for (size_t first = 0; first < pointOfCorner.size(); first += 3) {
        std::array face = {pointOfCorner[first], pointOfCorner[first + 1], pointOfCorner[first + 2]};
        if (face[0] == face[1] || face[1] == face[2] || face[2] == face[0])
            continue;
        if (isMirrored)
            std::swap(face[1], face[2]);
        std::rotate(face.begin(), std::ranges::min_element(face), face.end());
        if (known.insert(face).second)
            facets.add({placeOf(face[0]), placeOf(face[1]), placeOf(face[2])}, colour);
    }
    if (known.empty())
        facets.addTetrahedron(part.bounds, colour);
}

/// The parts that are too small to keep a shape, summed up in each cell of a grid.
class DustGrid {
public:
    DustGrid(const Box& bounds, double cell)
        : m_corner(bounds.min), m_cell(cell), m_counts(glm::uvec3(bounds.size() / cell) + 1U),
          m_placeOfCell(size_t(m_counts.x) * m_counts.y * m_counts.z, -1) {}

    bool takes(const SketchedPart& part) const { return part.bounds.diagonal() <= 1.5 * m_cell; }
    size_t triangleCount() const { return 4 * m_clumps.size(); }

    void add(const SketchedPart& part) {
        const glm::uvec3 cell = glm::min(glm::uvec3((part.bounds.centre() - m_corner) / m_cell), m_counts - 1U);
        int& place = m_placeOfCell[cell.x + m_counts.x * (cell.y + m_counts.y * cell.z)];
        if (place < 0) {
            place = int(m_clumps.size());
            m_clumps.emplace_back();
        }
        Clump& clump = m_clumps[size_t(place)];
        const double area = std::max(sideAreaOf(part.bounds), 1e-100);
        clump.bounds.add(part.bounds);
        clump.area += area;
        clump.colourSum += area * glm::dvec4(part.colour);
    }

    void addTo(FacetList& facets) const {
        for (const Clump& clump : m_clumps) {
            // Sparse dust hides no more than its parts do.
            const double scale = std::sqrt(clump.area / std::max(sideAreaOf(clump.bounds), clump.area));
            constexpr double overlap = 1.3; // Seen askew, a tetrahedron hides less than its box.
            const glm::dvec3 half = clump.bounds.size() * overlap * scale / 2.0;
            facets.addTetrahedron({clump.bounds.centre() - half, clump.bounds.centre() + half},
                                  packedColour(clump.colourSum / clump.area));
        }
    }

private:
    struct Clump {
        Box bounds;
        double area = 0;
        glm::dvec4 colourSum{0};
    };

    glm::dvec3 m_corner;
    double m_cell;
    glm::uvec3 m_counts;
    std::vector<int> m_placeOfCell; ///< Among the clumps; negative for none.
    std::vector<Clump> m_clumps;
};

Material sketchMaterialOf(std::span<const SketchedPart> parts) {
    const Material& first = parts[0].instance->material();
    return {.baseColour = glm::vec4(1),
            .metalness = first.texture(TextureSlot::MetalRoughness).image < 0 ? first.metalness : 0,
            .roughness = first.roughness,
            .alphaMode = first.isSeeThrough() ? AlphaMode::Blend : AlphaMode::Opaque,
            .doubleSided = std::ranges::any_of(parts, &SketchedPart::isDoubleSided),
            .unlit = first.unlit};
}

} // namespace

SketchedPart SketchedPart::of(const Instance& instance) {
    const Material& material = instance.material();
    glm::vec4 colour = material.baseColour;
    if (const int image = material.texture(TextureSlot::BaseColour).image; image >= 0)
        colour *= meanColourOf(instance.scene->images[size_t(image)]->pixels);
    if (!instance.mesh->colours.empty())
        colour *= meanColourOf(instance.mesh->colours);
    colour.a = material.isSeeThrough() ? colour.a * (1 - 0.8F * material.transmission) : 1;
    return {&instance, instance.bounds, colour, uint32_t(instance.mesh->primitiveCount()), material.doubleSided};
}

PartSketch sketchOf(std::span<const SketchedPart> parts, const Box& bounds) {
    const glm::dvec3 size = bounds.size();
    // The cells grow until the sketch is small enough, as it is at the latest when one cell holds everything.
    for (double cell = std::max({size.x, size.y, size.z, 1e-30}) / mostCellsAcross;; cell *= 1.5) {
        DustGrid dust(bounds, cell);
        std::vector<const SketchedPart*> shaped;
        double triangles = 0;
        for (const SketchedPart& part : parts)
            if (dust.takes(part)) {
                dust.add(part);
            } else {
                shaped.push_back(&part);
                triangles += std::min<double>(part.triangles, 12 + 2 * sideAreaOf(part.bounds) / (cell * cell));
            }
        if (triangles + double(dust.triangleCount()) > mostSketchTriangles)
            continue;
        FacetList facets(bounds.centre());
        dust.addTo(facets);
        for (const SketchedPart* part : shaped)
            addCoarsened(facets, *part, cell);
        return {std::make_unique<const PartGroup>(*parts[0].instance, facets.takeMesh(), sketchMaterialOf(parts)),
                cell};
    }
}

} // namespace oriel
