#include "core/import/formats/collada/controllers.h"

#include "core/import/limits.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace oriel::collada {

glm::dmat4 matrixOf(std::span<const double> numbers) {
    if (numbers.size() < 16)
        throw Error("a matrix has " + std::to_string(numbers.size()) + " numbers, not 16");
    return glm::transpose(glm::make_mat4(numbers.data()));
}

SkinController::SkinController(Document& document, Xml skin)
    : jointNames(Document::namesOf(document.inputOf(skin.child("joints"), "JOINT"))) {
    const std::vector<double> bindShape = numbersIn(skin.child("bind_shape_matrix"));
    const glm::dmat4 boundFromMesh = bindShape.empty() ? glm::dmat4(1) : matrixOf(bindShape);
    const Source jointFromBound = document.numbersOf(document.inputOf(skin.child("joints"), "INV_BIND_MATRIX"));
    limits::check(jointNames.size(), UINT16_MAX, "joints in one skin");
    for (size_t joint = 0; joint < jointNames.size(); ++joint)
        jointFromMesh.push_back(jointFromBound.count > 0 ? matrixOf(jointFromBound.row(joint)) * boundFromMesh
                                                         : boundFromMesh);
    jointFromMesh.push_back(boundFromMesh);
    readWeights(document, skin.child("vertex_weights"));
}

void SkinController::readWeights(Document& document, Xml list) {
    const auto offsetOf = [&](const char* semantic) {
        return size_t(list.find_child_by_attribute("input", "semantic", semantic).attribute("offset").as_uint());
    };
    const size_t jointOffset = offsetOf("JOINT");
    const size_t weightOffset = offsetOf("WEIGHT");
    const size_t stride = std::max(jointOffset, weightOffset) + 1;
    const Source weights = document.numbersOf(document.inputOf(list, "WEIGHT"));
    std::vector<uint32_t> counts;
    std::vector<uint32_t> indices;
    appendIndices(list.child("vcount"), counts);
    appendIndices(list.child("v"), indices);

    size_t at = 0;
    for (const uint32_t count : counts) {
        if (count > (indices.size() - at) / stride)
            throw Error("a skin has fewer weights than its <vcount> says");
        glm::u16vec4& joints = m_joints.emplace_back(0);
        float* strongest = &m_weights.emplace_back(0)[0];
        float total = 0;
        for (const size_t end = at + count * stride; at < end; at += stride) {
            const uint32_t joint = indices[at + jointOffset]; // -1 is the bound shape.
            if (joint >= jointNames.size() && joint != ~0U)
                throw Error("a skin uses joint " + std::to_string(joint) + ", and has only " +
                            std::to_string(jointNames.size()));
            const auto weight = float(weights.at(indices[at + weightOffset], 0));
            total += weight;
            if (float* weakest = std::min_element(strongest, strongest + 4); *weakest < weight) {
                *weakest = weight;
                joints[int(weakest - strongest)] = uint16_t(std::min(size_t(joint), jointNames.size()));
            }
        }
        if (glm::dot(m_weights.back(), glm::vec4(1)) < 0.9F * total)
            document.leaveOut("all but the four strongest joints of a vertex");
    }
}

void SkinController::addWeights(const Part& part, size_t firstJoint, MeshData& mesh) const {
    limits::check(firstJoint + jointNames.size(), UINT16_MAX, "joints in one node");
    for (const uint32_t corner : part.cornerOfVertex) {
        const uint32_t position = part.primitives->indexAt(part.primitives->positions, corner);
        const bool isWeighted = position < m_weights.size() && m_weights[position] != glm::vec4(0);
        const glm::u16vec4 joints = isWeighted ? m_joints[position] : glm::u16vec4(uint16_t(jointNames.size()));
        mesh.joints.push_back(joints + uint16_t(firstJoint));
        mesh.weights.push_back(isWeighted ? m_weights[position] : glm::vec4(1, 0, 0, 0));
    }
}

MorphController::MorphController(Document& document, Xml morph)
    : m_isRelative(attributeOf(morph, "method") == "RELATIVE") {
    const Source stated = document.numbersOf(document.inputOf(morph.child("targets"), "MORPH_WEIGHT"));
    for (const std::string& id : Document::namesOf(document.inputOf(morph.child("targets"), "MORPH_TARGET"))) {
        const Xml mesh = document.find(id, "geometry").child("mesh");
        if (!mesh)
            document.leaveOut("morph targets that are not in the file");
        m_targets.push_back(
            {document.numbersOf(document.inputOf(mesh.child("vertices"), "POSITION")), Primitives::of(document, mesh)});
        weights.push_back(weights.size() < stated.count ? float(stated.at(weights.size(), 0)) : 0);
    }
}

void MorphController::addTargets(const Part& part, size_t list, MeshData& mesh) const {
    const Primitives& base = *part.primitives;
    const double shareOfBase = m_isRelative ? 0 : 1;
    for (const Target& target : m_targets) {
        MeshData::Morph& offsets = mesh.morphs.emplace_back();
        if (target.positions.count == 0)
            continue;
        // Positions match by their index, but each target may number its normals in its own way.
        const Primitives* twin = list < target.lists.size() ? &target.lists[list] : nullptr;
        const bool hasNormals =
            !mesh.normals.empty() && twin && twin->normals && twin->cornerCount() == base.cornerCount();
        for (size_t vertex = 0; vertex < part.cornerOfVertex.size(); ++vertex) {
            const uint32_t corner = part.cornerOfVertex[vertex];
            offsets.positions.emplace_back(target.positions.vector(base.indexAt(base.positions, corner)) -
                                           shareOfBase * base.positionAt(corner));
            if (hasNormals)
                offsets.normals.emplace_back(twin->normals->source.vector(twin->indexAt(*twin->normals, corner)) -
                                             shareOfBase * glm::dvec3(mesh.normals[vertex]));
        }
    }
}

} // namespace oriel::collada
