#include "core/import/formats/collada/shapes.h"

namespace oriel::collada {

Shapes::Shapes(Document& document, const Package* package, SceneBuilder& builder)
    : m_document(document), m_builder(builder), m_materials(document, package, builder) {
    for (const Xml library : document.root().children("library_geometries"))
        m_geometryCount += size_t(std::distance(library.begin(), library.end()));
    // Blender writes a morph for shape keys, and then instances the bare geometry.
    for (const Xml library : document.root().children("library_controllers"))
        for (const Xml controller : library.children("controller"))
            if (const Xml morph = controller.child("morph"); morph && document.isFrom("Blender"))
                m_blenderMorphs[document.find(attributeOf(morph, "source"), "geometry")] = morph;
}

Shapes::Body Shapes::readBody(Xml source) {
    Body body;
    const auto sourceOf = [this](Xml controller) {
        const Xml geometry = m_document.find(attributeOf(controller, "source"), "geometry");
        return geometry ? geometry : m_document.find(attributeOf(controller, "source"), "controller");
    };
    if (const Xml skin = source.child("skin")) {
        body.skin.emplace(m_document, skin);
        source = sourceOf(skin);
    }
    if (const Xml morph = source.child("morph")) {
        body.morphElement = morph;
        source = sourceOf(morph);
    } else if (const auto unused = m_blenderMorphs.find(source); unused != m_blenderMorphs.end()) {
        body.morphElement = unused->second;
    }
    if (body.morphElement)
        body.morph.emplace(m_document, body.morphElement);

    if (!is(source, "geometry"))
        m_document.leaveOut("controllers that lead to no geometry");
    if (source.child("spline") || source.child("brep"))
        m_document.leaveOut(source.child("spline") ? "splines" : "boundary representations (<brep>)");
    body.lists = Primitives::of(m_document, source.child(source.child("mesh") ? "mesh" : "convex_mesh"));
    m_geometriesRead.insert(source);
    m_builder.progress(double(m_geometriesRead.size()) / double(m_geometryCount + 1));
    return body;
}

/// Together, because the two sides of a face may lie in two geometries.
const std::vector<Shapes::Body>& Shapes::bodiesOf(const std::vector<Xml>& sources) {
    const auto [known, isNew] = m_bodies.try_emplace(sources);
    std::vector<Body>& bodies = known->second;
    if (!isNew)
        return bodies;
    for (const Xml source : sources)
        bodies.push_back(readBody(source));
    std::vector<const Primitives*> lists;
    for (const Body& body : bodies)
        for (const Primitives& list : body.lists)
            lists.push_back(&list);
    std::vector<std::vector<Part>> parts = partsOf(lists);
    auto next = parts.begin();
    for (Body& body : bodies)
        while (body.parts.size() < body.lists.size())
            body.parts.push_back(std::move(*next++));
    return bodies;
}

void Shapes::addBody(const Body& body, Xml instance, Shape& shape) {
    if (body.lists.empty())
        return;
    const glm::dvec3 origin = originNear(body.lists[0].positionAt(body.lists[0].corners[0]));
    shape.origins.push_back(origin);
    for (size_t list = 0; list < body.parts.size(); ++list)
        for (const Part& part : body.parts[list]) {
            const Binding binding = m_materials.bind(instance, part);
            const auto [known, isNew] = m_meshes.try_emplace({&part, binding.material, binding.uvSets});
            if (isNew) {
                MeshData mesh = part.mesh(origin, binding.uvSets);
                mesh.material = binding.material;
                if (body.skin)
                    body.skin->addWeights(part, shape.bones.size(), mesh);
                if (body.morph) {
                    mesh.morphs.resize(shape.morphWeights.size()); // Those of the node's other bodies move nothing.
                    body.morph->addTargets(part, list, mesh);
                }
                known->second = m_builder.addMesh(std::move(mesh));
            }
            shape.meshes.push_back(known->second);
        }
    for (size_t joint = 0; body.skin && joint < body.skin->jointFromMesh.size(); ++joint)
        shape.bones.push_back({joint < body.skin->jointNames.size() ? body.skin->jointNames[joint] : "", instance,
                               body.skin->jointFromMesh[joint]});
    if (body.morph) {
        shape.morphs.emplace_back(body.morphElement, shape.morphWeights.size());
        shape.morphWeights.insert(shape.morphWeights.end(), body.morph->weights.begin(), body.morph->weights.end());
    }
}

const Shape& Shapes::of(Xml node) {
    const auto [known, isNew] = m_shapes.try_emplace(node);
    if (!isNew)
        return known->second;
    std::vector<Xml> instances;
    std::vector<Xml> sources;
    for (const Xml child : node)
        if (is(child, "instance_geometry") || is(child, "instance_controller")) {
            // Programs confuse the two.
            const Xml controller = m_document.find(attributeOf(child, "url"), "controller");
            const bool isControlled = controller && (is(child, "instance_controller") ||
                                                     !m_document.find(attributeOf(child, "url"), "geometry"));
            if (const Xml source = isControlled ? controller : m_document.instanced(child, "geometry")) {
                instances.push_back(child);
                sources.push_back(source);
            }
        }
    const std::vector<Body>& bodies = bodiesOf(sources);
    for (size_t index = 0; index < bodies.size(); ++index)
        addBody(bodies[index], instances[index], known->second);
    return known->second;
}

} // namespace oriel::collada
