#include "core/import/formats/cad/cad_model.h"
#include "core/import/formats/readers.h"

#include <dlfcn.h>

#include <algorithm>

namespace oriel::cad {
namespace {

/// OpenCASCADE's thirty libraries would delay the start of every other reader, so they are loaded only here.
Model readWithModule(Format format, const SceneBuilder& builder) {
    const auto module = std::filesystem::read_symlink("/proc/self/exe").replace_filename("oriel-cad.so");
    void* handle = dlopen(module.c_str(), RTLD_LAZY);
    void* entry = handle ? dlsym(handle, "orielReadCad") : nullptr;
    if (!entry)
        throw Error(std::string("STEP and IGES need OpenCASCADE, and Oriel's module for it cannot be loaded (") +
                    dlerror() + ")");
    const Progress progress = [&](double share) {
        builder.progress(share);
        return true;
    };
    Model model;
    reinterpret_cast<decltype(&orielReadCad)>(entry)(builder.file.c_str(), format, progress, model);
    return model;
}

/// Makes nodes of the placements, in the file's own unit. Those of one part and colour share their meshes.
class Assembler {
public:
    Assembler(const Model& model, SceneBuilder& builder)
        : m_model(model), m_builder(builder), m_unit(model.millimetresPerUnit > 0 ? model.millimetresPerUnit : 1) {
        for (const std::vector<Body>& part : model.parts)
            m_hasSurfaces = m_hasSurfaces || !std::ranges::all_of(part, &Body::isCurves);
    }

    void assemble() {
        Scene& scene = m_builder.scene;
        scene.upAxis = UpAxis::Z;
        scene.metresPerUnit = parseNumber(formatNumber(m_unit / 1000, 12)).value_or(0.001);
        scene.statesUnits = m_model.millimetresPerUnit > 0;
        std::vector<uint32_t> nodes;
        for (const Placement& placement : m_model.placements) {
            glm::dmat4 parentFromNode = placement.parentFromPart;
            parentFromNode[3] = glm::dvec4(glm::dvec3(parentFromNode[3]) / m_unit, 1);
            const uint32_t parent = placement.parent < 0 ? 0 : nodes.at(size_t(placement.parent));
            const uint32_t node = nodes.emplace_back(m_builder.addNode(placement.name, parent, parentFromNode));
            scene.nodes[node].startsHidden = placement.isHidden;
            if (!placement.instanceName.empty())
                scene.nodes[node].properties.push_back({"Instance", placement.instanceName});
            if (placement.part >= 0)
                addBodies(placement, node);
        }
        // Inventor, for one, writes black into IGES files for parts that were never given a colour.
        if (scene.materials.size() == 1 && scene.materials[0].baseColour == glm::vec4(0, 0, 0, 1)) {
            scene.materials[0] = Material();
            m_builder.warn("its only colour is pure black, which would hide its shape, so it is shown grey");
        }
    }

private:
    void addBodies(const Placement& placement, uint32_t partNode) {
        const std::vector<Body>& bodies = m_model.parts.at(size_t(placement.part));
        for (const Body& body : bodies) {
            const uint32_t index = bodies.size() == 1 ? partNode : m_builder.addNode(body.name, partNode);
            Node& node = m_builder.scene.nodes[index];
            node.startsHidden = node.startsHidden || body.isHidden;
            if (body.isCurves && m_hasSurfaces && !node.startsHidden) {
                node.startsHidden = true;
                m_builder.warn("its loose curves, which are mostly aids to construction, start hidden");
            }
            if (body.faces > 0)
                node.properties.push_back({"Faces", std::to_string(body.faces)});
            for (const Patch& patch : body.patches)
                node.meshes.push_back(meshOf(patch, body, materialOf(patch.paint ? patch.paint : placement.paint)));
        }
    }

    uint32_t materialOf(const Paint& paint) {
        Material material;
        material.baseColour = paint.value_or(material.baseColour);
        const glm::vec4 colour = material.baseColour;
        material.alphaMode = colour.a < 1 ? AlphaMode::Blend : AlphaMode::Opaque;
        const auto [known, isNew] = m_materials.try_emplace({colour.r, colour.g, colour.b, colour.a});
        if (isNew)
            known->second = m_builder.addMaterial(material);
        return known->second;
    }

    uint32_t meshOf(const Patch& patch, const Body& body, uint32_t material) {
        const auto [known, isNew] = m_meshes.try_emplace({&patch, material});
        if (!isNew)
            return known->second;
        MeshData mesh;
        mesh.primitive = body.isCurves ? Primitive::Lines : Primitive::Triangles;
        mesh.material = material;
        mesh.origin = patch.origin / m_unit;
        mesh.positions = patch.positions;
        for (glm::vec3& position : mesh.positions)
            position = glm::dvec3(position) / m_unit;
        mesh.normals = patch.normals;
        mesh.indices = patch.indices;
        return known->second = m_builder.addMesh(std::move(mesh));
    }

    const Model& m_model;
    SceneBuilder& m_builder;
    double m_unit; ///< In millimetres.
    bool m_hasSurfaces = false;
    std::map<std::array<float, 4>, uint32_t> m_materials;
    std::map<std::pair<const Patch*, uint32_t>, uint32_t> m_meshes;
};

void read(Format format, SceneBuilder& builder) {
    const Model model = readWithModule(format, builder);
    Assembler(model, builder).assemble();
    if (model.lostFaces > 0)
        builder.warn(std::to_string(model.lostFaces) + " faces could not be made into triangles, and are left out");
    if (model.faultyEntities > 0)
        builder.warn(std::to_string(model.faultyEntities) +
                     " of its entities could not be read, so faces, parts or colours may be missing");
    if (model.wasInterrupted)
        builder.warn("OpenCASCADE could not finish reading it, so colours, names or parts may be missing");
    for (const std::string& name : model.otherFiles)
        builder.sideFiles.note(name, builder.sideFiles.modelFolder());
    if (const Texts& unread = model.unreadFiles; !unread.empty())
        builder.warn("it refers to parts in other files, of which " + std::to_string(unread.size()) +
                     " are missing or cannot be read, such as " + inQuotes(unread.front()));
}

bool holds(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

} // namespace
} // namespace oriel::cad

namespace oriel {

bool holdsIfc(const Bytes& bytes) {
    const std::string header = lowerCase(bytes.view.substr(0, 1 << 14));
    const size_t schema = header.find("file_schema");
    return schema != std::string::npos && cad::holds(header.substr(schema, header.find(';', schema) - schema), "'ifc");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): all readers have this signature.
void readStep(Bytes bytes, SceneBuilder& builder) {
    const std::string_view text = bytes.view;
    if (!cad::holds(text.substr(0, 1 << 16), "ISO-10303-21"))
        throw Error("it is not a STEP file: it does not start with ISO-10303-21");
    if (text.rfind("END-ISO-10303-21") == std::string_view::npos)
        throw Error("it ends before END-ISO-10303-21; the file is cut off");
    const bool hasTriangles = cad::holds(text, "TESSELLATED_SOLID") || cad::holds(text, "TESSELLATED_SHELL");
    const std::string ofTriangles = "it holds shapes as AP242 triangles, which Oriel does not read; export it as STEP "
                                    "with exact geometry, or as glTF";
    if (hasTriangles && !cad::holds(text, "_BOUND"))
        throw Error(ofTriangles);
    cad::read(cad::Format::Step, builder);
    if (hasTriangles)
        builder.warn(ofTriangles);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): all readers have this signature.
void readIges(Bytes bytes, SceneBuilder& builder) {
    // Column 73 of each line names its section. The last section, T, is one line of counts that starts with S.
    const std::string_view text = bytes.view;
    const size_t section = text.substr(0, 84).find_last_of("SGBC");
    if (section == std::string_view::npos || section < 70)
        throw Error("it is not an IGES file: its first line has no section letter in column 73");
    const size_t last = text.rfind('T');
    if (last == std::string_view::npos || last < 80 || text.substr(last - 80, 16).find('S') == std::string_view::npos ||
        text.substr(last + 1, 7).find_first_not_of(" 01\r\n") != std::string_view::npos ||
        text.find('P', last) != std::string_view::npos)
        throw Error("it ends before its terminate section; the file is cut off");
    cad::read(cad::Format::Iges, builder);
}

} // namespace oriel
