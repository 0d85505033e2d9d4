#include "core/export/models/model_writers.h"

namespace oriel {
namespace {

std::string pointWords(glm::dvec3 point) {
    return formatNumber(point.x) + " " + formatNumber(point.y) + " " + formatNumber(point.z) + "\n";
}

void writeFacet(ModelStream& out, const glm::dmat3& corners, bool isText) {
    const glm::dvec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const glm::dvec3 normal = glm::length(across) > 0 ? glm::normalize(across) : across;
    if (isText)
        return out.text("facet normal " + pointWords(normal) + "outer loop\nvertex " + pointWords(corners[0]) +
                        "vertex " + pointWords(corners[1]) + "vertex " + pointWords(corners[2]) +
                        "endloop\nendfacet\n");
    out.binary(glm::vec3(normal));
    out.binary(glm::mat3(corners));
    out.binary(uint16_t(0));
}

} // namespace

void writeStl(ModelStream& out, const Stage& stage) {
    size_t facets = 0;
    for (const Instance& instance : stage.instances())
        facets += instance.mesh->primitive == Primitive::Triangles ? instance.mesh->primitiveCount() : 0;
    // The binary form has floats, which this far out would be coarser than a millionth of the model.
    const bool isText = glm::length(stage.bounds().centre()) > 16 * stage.size() || facets > UINT32_MAX;
    if (isText) {
        out.text("solid model\n");
    } else {
        out.text(std::string(80, ' '));
        out.binary(uint32_t(facets));
    }
    for (const Instance& instance : stage.instances()) {
        const PlacedMesh placed(instance);
        const auto corner = [&](size_t facet, size_t index) { return placed.position(placed.vertexAt(facet, index)); };
        if (instance.mesh->primitive == Primitive::Triangles)
            for (size_t facet = 0; facet < instance.mesh->primitiveCount(); ++facet, out.countOne())
                writeFacet(out, {corner(facet, 0), corner(facet, 1), corner(facet, 2)}, isText);
    }
    if (isText)
        out.text("endsolid model\n");
}

} // namespace oriel
