#include "core/import/formats/printing/amf_looks.h"
#include "core/import/formats/printing/slicers.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/vertex_colours.h"
#include "core/import/limits.h"

#include <glm/gtc/matrix_transform.hpp>

#include <set>

namespace oriel::printing {
namespace {

/// The file in the archive should have the archive's name, but archives get renamed.
Bytes unzipped(Bytes bytes) {
    if (!bytes.view.starts_with("PK"))
        return bytes;
    const zip::Archive archive(std::move(bytes));
    Texts paths = archive.paths();
    std::erase_if(paths, [](const std::string& path) { return path.ends_with('/') || path.starts_with("__MACOSX/"); });
    if (paths.size() > 1)
        std::erase_if(paths, [](const std::string& path) {
            return !lowerCase(path).ends_with(".amf") && !lowerCase(path).ends_with(".xml");
        });
    if (paths.size() != 1)
        throw Error("it is a ZIP archive with " + std::to_string(paths.size()) + " AMF files in it, not one");
    return Bytes(archive.read(paths[0]));
}

double metresPerAmfUnit(std::string_view unit) {
    const std::string name = lowerCase(trimmed(unit));
    // By their starts, for all spellings and plurals.
    const std::map<std::string, double> metres = {{"micro", 1e-6},    {"millimet", 1e-3}, {"mm", 1e-3},
                                                  {"centimet", 1e-2}, {"inch", 0.0254},   {"feet", 0.3048},
                                                  {"foot", 0.3048},   {"met", 1}};
    for (const auto& [start, size] : metres)
        if (name.starts_with(start))
            return size;
    throw Error("its unit " + inQuotes(unit) + " is not one of AMF's");
}

/// It turns about x, y and z in that order, and then moves. Slic3r and its offspring add a scale, and write radians.
glm::dmat4 placeOfInstance(Xml instance) {
    const auto value = [&](const std::string& name, double usual) {
        return instance.child(name.c_str()) ? numberIn(instance, name.c_str()) : usual;
    };
    const auto triple = [&](const std::string& stem, double usual) {
        return glm::dvec3(value(stem + "x", usual), value(stem + "y", usual), value(stem + "z", usual));
    };
    const bool isRadians = instance.child("scale") || instance.child("scalex");
    const glm::dvec3 angles = isRadians ? triple("r", 0) : glm::radians(triple("r", 0));
    glm::dmat4 matrix = glm::translate(glm::dmat4(1), triple("delta", 0));
    for (int axis = 2; axis >= 0; --axis)
        matrix = glm::rotate(matrix, angles[axis], glm::dmat3(1)[axis]);
    return glm::scale(matrix, triple("scale", value("scale", 1)) * triple("mirror", 1));
}

class AmfReader {
public:
    AmfReader(Xml root, SceneBuilder& builder) : m_root(root), m_builder(builder), m_looks(root, builder) {}

    void read() {
        m_filaments.readPrusaSettings(metadataOf(m_root, "slic3rpe_config"));
        addProperties(m_root, 0);
        std::vector<Xml> elements;
        std::set<Xml> instanced;
        for (const char* kind : {"object", "constellation"})
            for (const Xml element : m_root.children(kind)) {
                elements.push_back(element);
                m_byId.try_emplace(element.attribute("id").value(), element); // Slic3r gives both kinds the id 1.
            }
        for (const Xml element : elements)
            for (const Xml instance : element.children("instance"))
                instanced.insert(targetOf(instance));
        for (const Xml element : elements)
            if (!instanced.contains(element))
                place(element, 0, glm::dmat4(1), 1);
        if (!std::ranges::all_of(elements, [&](Xml element) { return m_built.contains(element); }))
            throw Error("a constellation contains itself");
    }

private:
    struct AmfVolume {
        Xml element;
        std::string name;
        Role role;
        std::vector<uint32_t> meshes;
    };
    using VertexColours = std::vector<std::optional<glm::u8vec4>>;

    Xml targetOf(Xml instance) const {
        const auto found = m_byId.find(instance.attribute("objectid").value());
        if (found == m_byId.end())
            throw Error("a constellation refers to object " + inQuotes(instance.attribute("objectid").value()) +
                        ", which is not in the file");
        return found->second;
    }

    void addProperties(Xml element, uint32_t node) {
        for (const Xml entry : element.children("metadata"))
            if (const std::string type = entry.attribute("type").value(); !type.starts_with("slic3r"))
                m_builder.scene.nodes[node].properties.push_back({type, std::string(trimmed(entry.child_value()))});
    }

    void place(Xml element, uint32_t parent, const glm::dmat4& parentFromNode, size_t depth) {
        limits::check(depth, limits::nesting, "or more levels of constellations");
        const std::string name = metadataOf(element, "name");
        const uint32_t node =
            m_builder.addNode(name.empty() ? std::string(element.name()) + " " + element.attribute("id").value() : name,
                              parent, parentFromNode);
        addProperties(element, node);
        const auto [built, isNew] = m_built.try_emplace(element);
        if (isNew) {
            m_builder.progress(double(m_built.size()) / double(m_built.size() + m_byId.size()));
            for (const Xml mesh : element.children("mesh"))
                build(element, mesh, built->second);
        }
        for (const AmfVolume& volume : built->second) {
            const bool isAlone = built->second.size() == 1 && volume.role == Role::Solid && volume.name.empty();
            const uint32_t holder = isAlone ? node : m_builder.addNode(volume.name, node);
            m_builder.scene.nodes[holder].meshes = volume.meshes;
            addProperties(volume.element, holder);
            applyRole(volume.role, holder, m_builder);
        }
        for (const Xml instance : element.children("instance"))
            place(targetOf(instance), node, placeOfInstance(instance), depth + 1);
    }

    void build(Xml object, Xml mesh, std::vector<AmfVolume>& volumes) {
        Shell shell;
        VertexColours colours;
        const Xml vertices = mesh.child("vertices");
        bool isCurved = vertices.child("edge") || vertices.child("edges") || mesh.child("edges");
        for (const Xml vertex : vertices.children("vertex")) {
            const Xml at = vertex.child("coordinates");
            if (!at)
                throw Error("a <vertex> has no <coordinates>");
            shell.addVertex({numberIn(at, "x"), numberIn(at, "y"), numberIn(at, "z")});
            colours.push_back(m_looks.colourOf(vertex));
            isCurved = isCurved || vertex.child("normal");
        }
        if (isCurved)
            m_builder.warn("its curved triangles are drawn flat");
        for (const Xml volume : mesh.children("volume")) {
            addTriangles(object, volume, colours, shell);
            Role role = roleNamed(metadataOf(volume, "slic3r.volume_type"));
            if (role == Role::Solid && metadataOf(volume, "slic3r.modifier") == "1")
                role = Role::Modifier;
            volumes.push_back({volume, metadataOf(volume, "name"), role, shell.takeMeshes(m_builder)});
        }
    }

    static unsigned filamentOf(Xml volume, Xml object) {
        for (const Xml element : {volume, object})
            if (const double number = parseNumber(metadataOf(element, "slic3r.extruder")).value_or(0);
                number >= 1 && number < 1e6)
                return unsigned(number);
        return 0;
    }

    /// A texture goes before a triangle's colour, that before its vertices', and those before the volume's.
    void addTriangles(Xml object, Xml volume, const VertexColours& colours, Shell& shell) {
        const AmfLooks::Paint paint = m_looks.paintOf(volume, object);
        std::optional<uint32_t> usual;
        for (const Xml triangle : volume.children("triangle")) {
            const glm::uvec3 vertices{vertexIn(triangle, "v1", colours.size()),
                                      vertexIn(triangle, "v2", colours.size()),
                                      vertexIn(triangle, "v3", colours.size())};
            const auto own = m_looks.colourOf(triangle);
            const auto at = [&](uint32_t vertex) {
                return own.value_or(colours[vertex].value_or(paint.colour.value_or(unpaintedColour)));
            };
            if (const auto textured = m_looks.texturedCoat(triangle)) {
                shell.addTriangle(vertices, *textured);
            } else if (own || colours[vertices.x] || colours[vertices.y] || colours[vertices.z]) {
                shell.addTriangle(
                    vertices, {m_looks.colouredMaterial(), std::array{at(vertices.x), at(vertices.y), at(vertices.z)}});
            } else {
                if (!usual)
                    usual = paint.colour || m_filaments.empty()
                                ? m_looks.material(paint)
                                : m_filaments.material(filamentOf(volume, object), m_builder);
                shell.addTriangle(vertices, {*usual});
            }
        }
    }

    Xml m_root;
    SceneBuilder& m_builder;
    AmfLooks m_looks;
    Filaments m_filaments;
    std::map<std::string, Xml> m_byId;
    std::map<Xml, std::vector<AmfVolume>> m_built; ///< For every object and constellation that has been placed.
};

} // namespace
} // namespace oriel::printing

void oriel::readAmf(Bytes bytes, SceneBuilder& builder) {
    pugi::xml_document xml;
    printing::loadXml(xml, printing::unzipped(std::move(bytes)).view, "it");
    const printing::Xml root = xml.document_element();
    if (std::string_view(root.name()) != "amf")
        throw Error("it starts with <" + withoutControls(root.name()) + ">, so it is not an AMF file");
    builder.scene.upAxis = UpAxis::Z;
    builder.scene.statesUnits = true;
    // Drafts of the standard called it "units".
    builder.scene.metresPerUnit =
        printing::metresPerAmfUnit(root.attribute("unit").as_string(root.attribute("units").as_string("millimeter")));
    printing::AmfReader(root, builder).read();
}
