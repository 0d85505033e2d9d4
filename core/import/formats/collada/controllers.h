#pragma once

#include "core/import/formats/collada/parts.h"

namespace oriel::collada {

/// From 16 numbers, row after row.
glm::dmat4 matrixOf(std::span<const double> numbers);

/// A <skin>. Its joints are those that it names, and one more for the shape as it was bound.
class SkinController {
public:
    SkinController(Document& document, Xml skin);

    Texts jointNames;
    std::vector<glm::dmat4> jointFromMesh;

    /// `firstJoint` is the place of this skin's joints among those of the node.
    void addWeights(const Part& part, size_t firstJoint, MeshData& mesh) const;

private:
    void readWeights(Document& document, Xml list);

    std::vector<glm::u16vec4> m_joints; ///< For each position.
    std::vector<glm::vec4> m_weights;
};

/// A <morph>.
class MorphController {
public:
    MorphController(Document& document, Xml morph);

    std::vector<float> weights;

    /// `list` is the place of the part's primitives in their mesh.
    void addTargets(const Part& part, size_t list, MeshData& mesh) const;

private:
    struct Target {
        Source positions;
        std::vector<Primitives> lists;
    };

    bool m_isRelative;
    std::vector<Target> m_targets;
};

} // namespace oriel::collada
