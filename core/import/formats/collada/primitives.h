#pragma once

#include "core/import/formats/collada/document.h"

namespace oriel::collada {

struct Input {
    Source source;
    size_t offset = 0; ///< Of its index among those of a corner.
    unsigned set = 0;
};

/// One element of a <mesh> such as <triangles>, <polygons> or <lines>. Corners are numbered in the file's order.
class Primitives {
public:
    /// All that are not empty.
    static std::vector<Primitives> of(Document& document, Xml mesh);

    Primitive kind = Primitive::Triangles;
    std::string symbol; ///< Of its material.
    Input positions;
    std::optional<Input> normals;
    std::optional<Input> colours;
    std::vector<Input> uvSets;
    std::vector<uint32_t> corners;  ///< Three for each triangle, or two for each line.
    std::vector<uint32_t> faceEnds; ///< In `corners`, for each polygon.

    size_t cornerCount() const { return m_indices.size() / m_stride; }
    uint32_t indexAt(const Input& input, uint32_t corner) const { return m_indices[corner * m_stride + input.offset]; }
    glm::dvec3 positionAt(uint32_t corner) const { return positions.source.vector(indexAt(positions, corner)); }

private:
    /// Corners that follow each other.
    struct Run {
        uint32_t first = 0;
        uint32_t count = 0;
    };

    Primitives(Document& document, Xml element);
    void addInput(Document& document, Xml input, Xml shared);
    Run addIndices(Xml list);
    void addFaces(Xml element);
    void addTriangle(uint32_t a, uint32_t b, uint32_t c);
    void addPolygon(Run outline, std::span<const Run> holes = {});

    std::vector<uint32_t> m_indices;
    size_t m_stride = 1;
};

} // namespace oriel::collada
