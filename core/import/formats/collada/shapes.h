#pragma once

#include "core/import/formats/collada/controllers.h"
#include "core/import/formats/collada/materials.h"

namespace oriel::collada {

/// What the geometry and controller instances of one <node> give it.
struct Shape {
    struct Bone {
        std::string name; ///< Empty for the shape as it was bound.
        Xml instance;     ///< Its <skeleton> elements say where to look.
        glm::dmat4 jointFromMesh{1};
    };

    std::vector<uint32_t> meshes;
    std::vector<Bone> bones;
    std::vector<float> morphWeights;
    std::vector<std::pair<Xml, size_t>> morphs; ///< Each <morph>, and the place of its first weight.
    std::vector<glm::dvec3> origins;            ///< Of the meshes.
};

/// Makes meshes, which nodes share where they show the same geometry in the same materials.
class Shapes {
public:
    Shapes(Document& document, const Package* package, SceneBuilder& builder);

    const Shape& of(Xml node);

private:
    /// A geometry, with its controllers.
    struct Body {
        Xml morphElement;
        std::vector<Primitives> lists;
        std::vector<std::vector<Part>> parts; ///< For each list.
        std::optional<SkinController> skin;
        std::optional<MorphController> morph;
    };

    Body readBody(Xml source);
    const std::vector<Body>& bodiesOf(const std::vector<Xml>& sources);
    void addBody(const Body& body, Xml instance, Shape& shape);

    Document& m_document;
    SceneBuilder& m_builder;
    Materials m_materials;
    size_t m_geometryCount = 0;
    std::set<Xml> m_geometriesRead;
    std::map<Xml, Xml> m_blenderMorphs; ///< By geometry.
    std::map<std::vector<Xml>, std::vector<Body>> m_bodies;
    std::map<std::tuple<const Part*, uint32_t, std::array<size_t, 2>>, uint32_t> m_meshes;
    std::map<Xml, Shape> m_shapes;
};

} // namespace oriel::collada
