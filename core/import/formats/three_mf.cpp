#include "core/base/colour.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/text_scanner.h"
#include "core/import/geometry/corners.h"
#include "core/import/limits.h"

#include <pugixml.hpp>
#include <zip.h>

namespace oriel {
namespace {

using Xml = pugi::xml_node;

class Archive {
public:
    explicit Archive(Bytes bytes) : m_bytes(std::move(bytes)) {
        zip_source_t* source = zip_source_buffer_create(m_bytes.view.data(), m_bytes.view.size(), 0, nullptr);
        m_zip.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
        if (!m_zip) {
            zip_source_free(source);
            throw Error("it is not a whole ZIP archive; the file is cut off or damaged");
        }
    }

    std::string read(const std::string& path) const {
        constexpr size_t largestPart = size_t(8) << 30;
        zip_stat_t entry;
        if (zip_stat(m_zip.get(), path.c_str() + (path.starts_with('/') ? 1 : 0), ZIP_FL_NOCASE, &entry) != 0)
            throw Error("its part " + inQuotes(path) + " is missing");
        limits::check(entry.size, largestPart, "bytes in one part");
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(m_zip.get(), entry.index, 0),
                                                                     zip_fclose);
        std::string bytes(entry.size + 1, '\0'); // Reading on past the end checks the checksum.
        if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != zip_int64_t(entry.size))
            throw Error("its part " + inQuotes(path) + " is damaged or encrypted");
        bytes.pop_back();
        return bytes;
    }

private:
    Bytes m_bytes;
    std::unique_ptr<zip_t, void (*)(zip_t*)> m_zip{nullptr, zip_discard};
};

/// Writers choose their own namespace prefixes.
std::string_view localName(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

std::string prefixedAttribute(Xml element, std::string_view name) {
    return element.find_attribute([&](pugi::xml_attribute attribute) { return localName(attribute.name()) == name; })
        .value();
}

double numberIn(Xml element, const char* name) {
    const std::string_view text = element.attribute(name).value();
    const auto number = parseNumber(text);
    if (!number)
        throw Error("a <" + std::string(element.name()) + "> has " + inQuotes(text) + " for " + name +
                    ", not a number");
    return *number;
}

glm::dmat4 transformOf(Xml element) {
    glm::dmat4 matrix(1);
    TextScanner scanner(element.attribute("transform").value());
    if (scanner.findWord())
        for (int index = 0; index < 12; ++index)
            matrix[index / 3][index % 3] = scanner.number();
    return matrix;
}

glm::u8vec4 colourOf(Xml element) {
    const std::string_view text = element.attribute(element.attribute("color") ? "color" : "displaycolor").value();
    return {Colour::parse(text.substr(0, 7)).value_or(Colour{glm::u8vec3(203)}).srgb, 255};
}

/// Colours or texture coordinates that triangles refer to by index.
struct PropertyGroup {
    uint32_t first = 0; ///< In the part's pool.
    uint32_t count = 0;
    std::optional<uint32_t> material; ///< Texture groups have one.
};

struct ModelPart {
    pugi::xml_document xml;
    std::map<unsigned, Xml> resources;
    std::map<unsigned, PropertyGroup> groups;
    MeshData pools;
    std::map<unsigned, std::vector<uint32_t>> meshesOfObject;
};

class ThreeMfReader {
public:
    ThreeMfReader(Bytes bytes, SceneBuilder& builder) : m_archive(std::move(bytes)), m_builder(builder) {}

    void read() {
        std::string root = "/3D/3dmodel.model";
        for (const Xml relation : part("_rels/.rels").xml.document_element())
            if (std::string_view(relation.attribute("Type").value()).ends_with("/3dmodel"))
                root = relation.attribute("Target").value();
        const Xml model = part(root).xml.document_element();
        const std::map<std::string, double> metres = {{"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 1e-2},
                                                      {"inch", 0.0254}, {"foot", 0.3048},     {"meter", 1}};
        const auto unit = metres.find(model.attribute("unit").as_string("millimeter"));
        if (unit == metres.end())
            throw Error("its unit " + inQuotes(model.attribute("unit").value()) + " is not one of 3MF's");
        m_builder.scene.metresPerUnit = unit->second;
        for (const Xml item : model.child("build").children("item"))
            place(item, root, 0, 1);
    }

private:
    ModelPart& part(const std::string& path) {
        const auto [place, isNew] = m_parts.try_emplace(path);
        ModelPart& model = place->second;
        if (!isNew)
            return model;
        const std::string text = m_archive.read(path);
        if (const auto parsed = model.xml.load_buffer(text.data(), text.size()); !parsed)
            throw Error("its part " + inQuotes(path) + " is not valid XML: " + parsed.description());
        for (const Xml resource : model.xml.document_element().child("resources")) {
            model.resources[resource.attribute("id").as_uint()] = resource;
            addGroup(model, resource);
        }
        return model;
    }

    void addGroup(ModelPart& model, Xml resource) {
        const std::string_view kind = localName(resource.name());
        PropertyGroup group;
        if (kind == "basematerials" || kind == "colorgroup") {
            group.first = uint32_t(model.pools.colours.size());
            std::transform(resource.begin(), resource.end(), std::back_inserter(model.pools.colours), colourOf);
        } else if (kind == "texture2dgroup") {
            group.first = uint32_t(model.pools.uvs[0].size());
            for (const Xml coordinates : resource)
                model.pools.uvs[0].emplace_back(numberIn(coordinates, "u"), 1 - numberIn(coordinates, "v"));
            const std::string path = model.resources[resource.attribute("texid").as_uint()].attribute("path").value();
            Material material{.baseColour = glm::vec4(1)};
            material.texture(TextureSlot::BaseColour).image =
                m_builder.addImageBytes(path, Bytes(m_archive.read(path)));
            group.material = m_builder.addMaterial(material);
        } else {
            return;
        }
        group.count = uint32_t(std::distance(resource.begin(), resource.end()));
        model.groups[resource.attribute("id").as_uint()] = group;
    }

    void addMeshes(ModelPart& model, Xml object, uint32_t node) {
        const Xml mesh = object.child("mesh");
        model.pools.positions.clear();
        for (const Xml vertex : mesh.child("vertices").children("vertex"))
            model.pools.positions.emplace_back(numberIn(vertex, "x"), numberIn(vertex, "y"), numberIn(vertex, "z"));
        if (mesh.find_child([](Xml child) { return localName(child.name()) == "beamlattice"; }))
            m_builder.warn("its beam lattices were left out");

        std::map<std::pair<bool, std::optional<uint32_t>>, CornerLists>
            batches; // By having properties, and by material.
        for (const Xml triangle : mesh.child("triangles").children("triangle")) {
            const auto group = model.groups.find(triangle.attribute("pid").as_uint(object.attribute("pid").as_uint()));
            const bool hasGroup = group != model.groups.end();
            const PropertyGroup properties = hasGroup ? group->second : PropertyGroup();
            CornerLists& corners = batches[{hasGroup, properties.material}];
            const unsigned usual = triangle.attribute("p1").as_uint(object.attribute("pindex").as_uint());
            for (const auto& [vertex, property] : {std::pair("v1", "p1"), {"v2", "p2"}, {"v3", "p3"}}) {
                const unsigned index = triangle.attribute(property).as_uint(usual);
                const uint32_t pooled = index < properties.count ? properties.first + index : CornerLists::none;
                corners.add(triangle.attribute(vertex).as_uint(CornerLists::none),
                            properties.material ? pooled : CornerLists::none, CornerLists::none,
                            properties.material ? CornerLists::none : pooled);
            }
        }
        for (auto& [kind, corners] : batches) {
            const bool isColoured = !corners.colours.empty();
            MeshData data = gather(model.pools, std::move(corners));
            if (!isColoured)
                data.colours.clear();
            data.material = kind.second.value_or(0);
            if (kind.second)
                m_builder.scene.nodes[node].meshes.push_back(m_builder.addMesh(std::move(data)));
            else
                m_builder.addPlainMesh(node, std::move(data));
        }
    }

    /// `reference` is a build item or a component.
    void place(Xml reference, const std::string& within, uint32_t parent, size_t depth) {
        limits::check(depth, limits::nesting, "or more levels of components");
        const std::string elsewhere = prefixedAttribute(reference, "path");
        const std::string& path = elsewhere.empty() ? within : elsewhere;
        ModelPart& model = part(path);
        const unsigned id = reference.attribute("objectid").as_uint();
        const Xml object = model.resources[id];
        if (!object)
            throw Error("it refers to object " + std::to_string(id) + ", which is not in " + inQuotes(path));
        const uint32_t node = m_builder.addNode(object.attribute("name").value(), parent, transformOf(reference));
        m_builder.scene.nodes[node].id =
            reference.attribute("partnumber").as_string(object.attribute("partnumber").value());
        if (!model.meshesOfObject.contains(id)) {
            addMeshes(model, object, node);
            model.meshesOfObject[id] = m_builder.scene.nodes[node].meshes;
        }
        m_builder.scene.nodes[node].meshes = model.meshesOfObject[id];
        for (const Xml component : object.child("components").children("component"))
            place(component, path, node, depth + 1);
    }

    Archive m_archive;
    SceneBuilder& m_builder;
    std::map<std::string, ModelPart> m_parts;
};

} // namespace

void read3mf(Bytes bytes, SceneBuilder& builder) {
    builder.scene.upAxis = UpAxis::Z;
    builder.scene.statesUnits = true;
    ThreeMfReader(std::move(bytes), builder).read();
}

} // namespace oriel
