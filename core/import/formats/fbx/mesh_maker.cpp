#include "core/import/formats/fbx/mesh_maker.h"

#include <glm/gtc/type_ptr.hpp>

namespace oriel::fbx {
namespace {

LayerElement firstElement(const Object& geometry, std::string_view name, std::string_view values,
                          std::string_view indices, size_t width) {
    const std::vector<const Record*> elements = layerElements(*geometry.record, name);
    return elements.empty() ? LayerElement() : LayerElement(*elements[0], values, indices, width);
}

/// The inverse transpose, at a scale that keeps normals of about the same length. A flattening matrix has one too.
glm::dmat3 turnOfNormals(const glm::dmat3& matrix) {
    const glm::dmat3 cofactors(glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                               glm::cross(matrix[0], matrix[1]));
    const double size = std::max({glm::length(cofactors[0]), glm::length(cofactors[1]), glm::length(cofactors[2])});
    return size > 0 ? cofactors / std::copysign(size, glm::determinant(matrix)) : glm::dmat3(1);
}

} // namespace

MeshMaker::MeshMaker(const Object& geometry, const glm::dmat4& nodeFromGeometry)
    : m_nodeFromGeometry(nodeFromGeometry), m_turnOfNormals(turnOfNormals(m_nodeFromGeometry)),
      m_isMirrored(glm::determinant(m_nodeFromGeometry) < 0), m_polygons(readPolygons(geometry, nodeFromGeometry)),
      m_normals(firstElement(geometry, "LayerElementNormal", "Normals", "NormalsIndex", 3)),
      m_colours(firstElement(geometry, "LayerElementColor", "Colors", "ColorIndex", 4)),
      m_uvRecords(layerElements(*geometry.record, "LayerElementUV")), m_latestAt(m_polygons.points.size(), none) {
    if (m_normals.empty())
        m_smoothedNormals = smoothedNormals(*geometry.record, m_polygons);
}

bool MeshMaker::fellShort() const {
    return m_normals.fellShort() || m_colours.fellShort() ||
           std::ranges::any_of(m_uvSets, [](const auto& entry) { return entry.second.fellShort(); });
}

void MeshMaker::addShape(std::vector<PointOffset> offsets) {
    for (PointOffset& offset : offsets) {
        offset.position = m_nodeFromGeometry * glm::dvec3(offset.position);
        offset.normal = m_turnOfNormals * glm::dvec3(offset.normal);
    }
    m_shapes.push_back(std::move(offsets));
}

/// Those that the surface names, or the first in their place; then others while there is room.
MeshMaker::UvSets MeshMaker::uvSetsFor(const Surface& surface) {
    if (m_uvRecords.empty())
        return {};
    std::vector<const Record*> records;
    for (const std::string_view name : surface.uvSets) {
        const auto named =
            std::ranges::find_if(m_uvRecords, [&](const Record* record) { return (*record)["Name"].text() == name; });
        records.push_back(name.empty() || named == m_uvRecords.end() ? m_uvRecords[0] : *named);
    }
    for (const Record* record : m_uvRecords)
        if (records.size() < 2 && std::ranges::count(records, record) == 0)
            records.push_back(record);
    UvSets sets{};
    for (size_t set = 0; set < records.size(); ++set) {
        const LayerElement& element =
            m_uvSets.try_emplace(records[set], *records[set], "UV", "UVIndex", 2).first->second;
        sets[set] = element.empty() ? nullptr : &element;
    }
    return sets;
}

MeshMaker::Look MeshMaker::lookOf(Corner corner, const UvSets& uvSets) const {
    Look look;
    if (const double* normal = m_normals.at(corner))
        look.normal = m_turnOfNormals * glm::make_vec3(normal);
    else if (!m_smoothedNormals.empty())
        look.normal = m_smoothedNormals[corner.index] * (m_isMirrored ? -1.0F : 1.0F);
    for (size_t set = 0; set < uvSets.size(); ++set) {
        const double* uv = uvSets[set] ? uvSets[set]->at(corner) : nullptr;
        look.uvs[set] = uv ? glm::vec2(uv[0], 1 - uv[1]) : glm::vec2(0, 1);
    }
    // Colours are as a screen shows them. Their alpha is mostly a mask for a game's shader, so it is not taken.
    const double* colour = m_colours.at(corner);
    const glm::dvec3 shares = colour ? glm::max(glm::dvec3(0), glm::make_vec3(colour)) : glm::dvec3(1);
    look.colour = {glm::min(glm::dvec3(1), shares) * 255.0 + 0.5, 255};
    return look;
}

uint32_t MeshMaker::vertexAt(Corner corner, const UvSets& uvSets) {
    constexpr int mostCompared = 16; // Bounds the work at the hub of a huge fan.
    const Look look = lookOf(corner, uvSets);
    uint32_t& latest = m_latestAt[corner.point];
    uint32_t vertex = latest;
    for (int compared = 0; vertex != none && compared < mostCompared; ++compared, vertex = m_vertices[vertex].earlier)
        if (m_vertices[vertex].look == look)
            return vertex;
    m_vertices.push_back({corner.point, latest, look});
    return latest = uint32_t(m_vertices.size() - 1);
}

void MeshMaker::fillLists(MeshData& mesh, const UvSets& uvSets) const {
    const bool hasNormals = !m_normals.empty() || !m_smoothedNormals.empty();
    for (const Vertex& vertex : m_vertices) {
        mesh.positions.push_back(m_polygons.points[vertex.point]);
        if (hasNormals && mesh.primitive == Primitive::Triangles)
            mesh.normals.push_back(vertex.look.normal);
        for (size_t set = 0; set < uvSets.size(); ++set)
            if (uvSets[set])
                mesh.uvs[set].push_back(vertex.look.uvs[set]);
        if (hasColours())
            mesh.colours.push_back(vertex.look.colour);
        if (!m_skinning.joints.empty()) {
            mesh.joints.push_back(m_skinning.joints[vertex.point]);
            mesh.weights.push_back(m_skinning.weights[vertex.point]);
        }
    }
}

/// A shape that leaves this mesh alone keeps its place among the targets, but has no lists.
void MeshMaker::addMorphs(MeshData& mesh) const {
    for (const std::vector<PointOffset>& shape : m_shapes) {
        MeshData::Morph& morph = mesh.morphs.emplace_back();
        for (const PointOffset& offset : shape)
            for (uint32_t vertex = m_latestAt[offset.point]; vertex != none; vertex = m_vertices[vertex].earlier) {
                morph.positions.resize(m_vertices.size());
                morph.positions[vertex] = offset.position;
                if (offset.normal != glm::vec3(0) && !mesh.normals.empty()) {
                    morph.normals.resize(m_vertices.size());
                    morph.normals[vertex] = offset.normal;
                }
            }
    }
}

MeshData MeshMaker::make(std::span<const uint32_t> chosen, Primitive primitive, const Surface& surface) {
    MeshData mesh{.primitive = primitive, .material = surface.material, .origin = m_polygons.origin};
    const UvSets uvSets = uvSetsFor(surface);
    std::vector<uint32_t> ring;
    std::vector<glm::vec3> outline;
    std::vector<uint32_t> triangles;
    for (const uint32_t polygon : chosen) {
        ring.clear();
        for (uint32_t step = 0; step < m_polygons.sizeOf(polygon); ++step)
            ring.push_back(vertexAt(m_polygons.corner(polygon, step), uvSets));
        if (m_isMirrored)
            std::reverse(ring.begin() + 1, ring.end());
        if (ring.size() > 3) {
            outline.clear();
            triangles.clear();
            for (const uint32_t vertex : ring)
                outline.push_back(m_polygons.points[m_vertices[vertex].point]);
            triangulate(outline, triangles);
            for (const uint32_t step : triangles)
                mesh.indices.push_back(ring[step]);
        } else if (primitive != Primitive::Points) {
            mesh.indices.insert(mesh.indices.end(), ring.begin(), ring.end());
        }
    }
    fillLists(mesh, uvSets);
    addMorphs(mesh);
    for (const Vertex& vertex : m_vertices)
        m_latestAt[vertex.point] = none;
    m_vertices.clear();
    return mesh;
}

} // namespace oriel::fbx
