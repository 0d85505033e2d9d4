#include "core/import/formats/collada/primitives.h"

#include "core/base/text.h"
#include "core/import/geometry/holes.h"
#include "core/import/limits.h"

#include <numeric>

namespace oriel::collada {

std::vector<Primitives> Primitives::of(Document& document, Xml mesh) {
    const std::set<std::string_view> kinds = {"triangles", "polylist", "polygons",  "trifans",
                                              "tristrips", "lines",    "linestrips"};
    std::vector<Primitives> all;
    for (const Xml element : mesh)
        if (kinds.contains(element.name()))
            if (Primitives some(document, element); !some.corners.empty())
                all.push_back(std::move(some));
    // Collada has no element for points: scanning programs write vertices alone, or beside an empty list of faces.
    if (all.empty())
        if (Primitives points(document, mesh.child("vertices")); !points.corners.empty())
            all.push_back(std::move(points));
    return all;
}

Primitives::Primitives(Document& document, Xml element) : symbol(attributeOf(element, "material")) {
    for (const Xml input : element.children("input"))
        addInput(document, input, input);
    if (is(element, "vertices")) {
        kind = Primitive::Points;
        m_indices.resize(positions.source.count);
        std::iota(m_indices.begin(), m_indices.end(), 0);
        corners = m_indices;
    } else if (is(element, "lines") || is(element, "linestrips")) {
        kind = Primitive::Lines;
        for (const Xml list : element.children("p")) {
            const Run run = addIndices(list);
            for (uint32_t step = 1; step < run.count; step += is(element, "lines") ? 2 : 1)
                corners.insert(corners.end(), {run.first + step - 1, run.first + step});
        }
    } else {
        addFaces(element);
    }
}

/// `shared` is the <input> that gives the offset: for those within <vertices>, the one that refers to them.
void Primitives::addInput(Document& document, Xml input, Xml shared) {
    constexpr size_t mostUvSets = 8;
    const std::string_view semantic = attributeOf(input, "semantic");
    const size_t offset = shared.attribute("offset").as_uint();
    const Xml mesh = input.parent().parent();
    m_stride = std::max(m_stride, offset + 1);
    if (semantic == "VERTEX" && input == shared) {
        for (const Xml inner : mesh.child("vertices").children("input"))
            addInput(document, inner, input);
        return;
    }
    if (semantic != "POSITION" && semantic != "NORMAL" && semantic != "COLOR" && semantic != "TEXCOORD")
        return;
    Input read{document.numbersOf(document.find(attributeOf(input, "source"), "source", mesh)), offset,
               input.attribute("set").as_uint(unsigned(uvSets.size()))};
    if (read.source.count == 0)
        return;
    if (semantic == "POSITION")
        positions = std::move(read);
    else if (semantic == "NORMAL")
        normals = std::move(read);
    else if (semantic == "COLOR" && !colours)
        colours = std::move(read);
    else if (semantic == "TEXCOORD" && uvSets.size() < mostUvSets)
        uvSets.push_back(std::move(read));
}

Primitives::Run Primitives::addIndices(Xml list) {
    const size_t first = cornerCount();
    appendIndices(list, m_indices);
    if (m_indices.size() % m_stride != 0)
        throw Error("a <" + std::string(list.parent().name()) + "> ends in the middle of a corner");
    limits::check(cornerCount() / 3, limits::primitives, "triangles in one mesh");
    return {uint32_t(first), uint32_t(cornerCount() - first)};
}

void Primitives::addFaces(Xml element) {
    for (const Xml list : element.children("p")) {
        const Run run = addIndices(list);
        if (is(element, "polygons"))
            addPolygon(run);
        else if (is(element, "trifans"))
            for (uint32_t last = run.first + 2; last < run.first + run.count; ++last)
                addTriangle(run.first, last - 1, last);
        else if (is(element, "tristrips"))
            for (uint32_t step = 0; step + 2 < run.count; ++step)
                addTriangle(run.first + step + step % 2, run.first + step + 1 - step % 2, run.first + step + 2);
    }
    for (const Xml pierced : element.children("ph")) {
        const Run outline = addIndices(pierced.child("p"));
        std::vector<Run> holes;
        for (const Xml hole : pierced.children("h"))
            holes.push_back(addIndices(hole));
        addPolygon(outline, holes);
    }
    if (is(element, "triangles"))
        for (uint32_t first = 0; first + 2 < cornerCount(); first += 3)
            addTriangle(first, first + 1, first + 2);
    if (is(element, "polylist")) {
        std::vector<uint32_t> sizes;
        appendIndices(element.child("vcount"), sizes);
        if (!element.child("vcount"))
            sizes.assign(cornerCount() / 3, 3);
        uint32_t first = 0;
        for (const uint32_t size : sizes) {
            if (size > cornerCount() - first)
                throw Error("a <polylist> has fewer corners than its <vcount> says");
            addPolygon({first, size});
            first += size;
        }
    }
}

void Primitives::addTriangle(uint32_t a, uint32_t b, uint32_t c) {
    corners.insert(corners.end(), {a, b, c});
    faceEnds.push_back(uint32_t(corners.size()));
}

void Primitives::addPolygon(Run outline, std::span<const Run> holes) {
    if (outline.count < 3)
        return;
    if (outline.count == 3 && holes.empty())
        return addTriangle(outline.first, outline.first + 1, outline.first + 2);
    // The holes' corners follow those of the outline.
    std::vector<size_t> ringSizes = {outline.count};
    for (const Run hole : holes)
        ringSizes.push_back(hole.count);
    std::vector<glm::vec3> points(std::reduce(ringSizes.begin(), ringSizes.end()));
    const glm::dvec3 start = positionAt(outline.first);
    for (uint32_t step = 0; step < points.size(); ++step)
        points[step] = positionAt(outline.first + step) - start;
    const size_t before = corners.size();
    triangulateWithHoles(points, ringSizes, corners);
    for (uint32_t& corner : std::span(corners).subspan(before))
        corner += outline.first;
    faceEnds.push_back(uint32_t(corners.size()));
}

} // namespace oriel::collada
