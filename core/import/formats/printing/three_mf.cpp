#include "core/import/formats/printing/brushwork.h"
#include "core/import/formats/printing/coater.h"
#include "core/import/formats/printing/slicers.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/text_scanner.h"
#include "core/import/limits.h"

namespace oriel::printing {
namespace {

glm::dmat4 transformOf(Xml element) {
    glm::dmat4 matrix(1);
    TextScanner scanner(element.attribute("transform").value());
    if (scanner.findWord())
        for (int index = 0; index < 12; ++index)
            matrix[index / 3][index % 3] = scanner.number();
    return matrix;
}

struct BuiltVolume {
    Volume volume;
    std::vector<uint32_t> meshes;
};

struct ModelPart {
    pugi::xml_document xml;
    std::map<unsigned, Xml> objects;
    PropertyGroups groups;
    std::map<std::pair<unsigned, unsigned>, std::vector<BuiltVolume>> built; ///< By object and filament.
};

class ThreeMfReader {
public:
    ThreeMfReader(Bytes bytes, SceneBuilder& builder)
        : m_archive(std::move(bytes)), m_builder(builder), m_coater(m_archive, builder),
          m_project(readSlicerProject(m_archive, builder)) {}

    void read() {
        for (const Xml relation : part("_rels/.rels").xml.document_element())
            if (std::string_view(relation.attribute("Type").value()).ends_with("/3dmodel"))
                m_root = relation.attribute("Target").value();
        const Xml model = part(m_root).xml.document_element();
        const std::map<std::string, double> metres = {{"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 1e-2},
                                                      {"inch", 0.0254}, {"foot", 0.3048},     {"meter", 1}};
        const auto unit = metres.find(model.attribute("unit").as_string("millimeter"));
        if (unit == metres.end())
            throw Error("its unit " + inQuotes(model.attribute("unit").value()) + " is not one of 3MF's");
        m_builder.scene.metresPerUnit = unit->second;
        addProperties(model, 0);
        for (const Xml item : model.child("build").children("item"))
            place(item, m_root, 0, 1, {});
    }

private:
    ModelPart& part(const std::string& path) {
        const auto [place, isNew] = m_parts.try_emplace(path);
        ModelPart& model = place->second;
        if (!isNew)
            return model;
        loadXml(model.xml, m_archive.read(path), "its part " + inQuotes(path));
        const Xml resources = model.xml.document_element().child("resources");
        for (const Xml object : resources.children("object"))
            model.objects[object.attribute("id").as_uint()] = object;
        model.groups.read(resources, m_builder);
        return model;
    }

    void addProperties(Xml parent, uint32_t node) {
        for (const Xml entry : parent.children("metadata"))
            if (const std::string_view value = trimmed(entry.child_value()); !value.empty())
                m_builder.scene.nodes[node].properties.push_back({entry.attribute("name").value(), std::string(value)});
    }

    /// Nothing where neither the triangle nor its object has properties.
    std::optional<Coat> ownCoat(const ModelPart& model, Xml object, Xml triangle) {
        const pugi::xml_attribute id = triangle.attribute("pid") ? triangle.attribute("pid") : object.attribute("pid");
        if (!id)
            return std::nullopt;
        const unsigned first = triangle.attribute("p1").as_uint(object.attribute("pindex").as_uint());
        const glm::uvec3 indices(first, triangle.attribute("p2").as_uint(first),
                                 triangle.attribute("p3").as_uint(first));
        const PropertyGroup* group = model.groups.find(id.as_uint());
        if (group && std::max({indices.x, indices.y, indices.z}) < group->count)
            return m_coater.coat(*group, indices);
        m_builder.warn("some triangles refer to colours or materials that it does not define, and are shown without");
        return std::nullopt;
    }

    uint32_t filamentMaterial(unsigned filament) {
        return m_project.filaments.empty() ? m_plain.indexIn(m_builder)
                                           : m_project.filaments.material(filament, m_builder);
    }

    /// False unless a slicer's brush has coloured the triangle.
    bool addPainted(Xml triangle, glm::uvec3 vertices, unsigned filament, Shell& shell) {
        const std::string_view code =
            triangle.attribute("paint_color").as_string(triangle.attribute("slic3rpe:mmu_segmentation").value());
        if (code.empty())
            return false;
        if (m_project.filaments.empty()) {
            m_builder.warn("the slicer's painting was left out, as the file does not give its filaments' colours");
            return false;
        }
        const std::vector<PaintedTriangle> pieces = paintedPieces(code, vertices, shell);
        if (pieces.empty())
            m_builder.warn("some of the slicer's painting is in an unknown form, and was left out");
        for (const PaintedTriangle& piece : pieces)
            shell.addTriangle(piece.vertices, {filamentMaterial(piece.filament > 0 ? piece.filament : filament)});
        return !pieces.empty();
    }

    /// `volumes` divide the object's triangles; any that are left over form one more.
    std::vector<BuiltVolume> build(const ModelPart& model, Xml object, std::vector<Volume> volumes, unsigned filament) {
        const Xml mesh = object.child("mesh");
        warnOfOtherShapes(object);
        Shell shell;
        for (const Xml vertex : mesh.child("vertices").children("vertex"))
            shell.addVertex({numberIn(vertex, "x"), numberIn(vertex, "y"), numberIn(vertex, "z")});
        const size_t count = shell.vertexCount();
        const auto elements = mesh.child("triangles").children("triangle");
        std::vector<Xml> triangles(elements.begin(), elements.end());

        std::vector<BuiltVolume> built;
        volumes.emplace_back();
        for (const Volume& volume : volumes) {
            const unsigned own = volume.filament > 0 ? volume.filament : filament;
            for (size_t index = volume.firstTriangle; index < triangles.size() && index <= volume.lastTriangle;
                 ++index) {
                const Xml triangle = std::exchange(triangles[index], {});
                if (!triangle)
                    continue;
                const glm::uvec3 vertices{vertexIn(triangle, "v1", count), vertexIn(triangle, "v2", count),
                                          vertexIn(triangle, "v3", count)};
                if (addPainted(triangle, vertices, own, shell))
                    continue;
                const std::optional<Coat> coat = ownCoat(model, object, triangle);
                shell.addTriangle(vertices, coat ? *coat : Coat{filamentMaterial(own)});
            }
            if (std::vector<uint32_t> meshes = shell.takeMeshes(m_builder); !meshes.empty())
                built.push_back({volume, std::move(meshes)});
        }
        return built;
    }

    void warnOfOtherShapes(Xml object) {
        static const std::map<std::string_view, std::string> shapes = {{"beamlattice", "beam lattices"},
                                                                       {"booleanshape", "Boolean shapes"},
                                                                       {"displacementmesh", "displaced meshes"},
                                                                       {"levelset", "level sets"}};
        for (const Xml parent : {object, object.child("mesh")})
            for (const Xml child : parent)
                if (const auto shape = shapes.find(localName(child.name())); shape != shapes.end())
                    m_builder.warn("its " + shape->second + " were left out");
    }

    /// A lone solid volume needs no node of its own.
    void addVolumes(const std::vector<BuiltVolume>& volumes, uint32_t node) {
        for (const BuiltVolume& each : volumes) {
            const bool isAlone = volumes.size() == 1 && each.volume.role == Role::Solid;
            const uint32_t holder = isAlone ? node : m_builder.addNode(each.volume.name, node);
            m_builder.scene.nodes[holder].meshes = each.meshes;
            applyRole(each.volume.role, holder, m_builder);
        }
    }

    /// `reference` is a build item or a component, and `settings` are what its parent says of it.
    void place(Xml reference, const std::string& within, uint32_t parent, size_t depth, Volume settings) {
        limits::check(depth, limits::nesting, "or more levels of components");
        const std::string elsewhere(prefixedAttribute(reference, "path"));
        const std::string& path = elsewhere.empty() ? within : elsewhere;
        ModelPart& model = part(path);
        const unsigned id = reference.attribute("objectid").as_uint();
        const Xml object = model.objects[id];
        if (!object)
            throw Error("it refers to object " + std::to_string(id) + ", which is not in " + inQuotes(path));

        std::vector<Volume> ofMesh;
        std::multimap<unsigned, Volume> ofComponents; // One mesh may serve several, which then come in order.
        if (const auto sliced = m_project.objects.find(id); sliced != m_project.objects.end() && path == m_root) {
            const Volume& whole = sliced->second.whole;
            settings.name = settings.name.empty() ? whole.name : settings.name;
            settings.filament = whole.filament > 0 ? whole.filament : settings.filament;
            for (const Volume& volume : sliced->second.volumes)
                if (object.child("mesh"))
                    ofMesh.push_back(volume);
                else
                    ofComponents.emplace(volume.component, volume);
        }

        const std::string name = object.attribute("name").value();
        const uint32_t node = m_builder.addNode(name.empty() ? settings.name : name, parent, transformOf(reference));
        m_builder.scene.nodes[node].id =
            reference.attribute("partnumber").as_string(object.attribute("partnumber").value());
        addProperties(object.child("metadatagroup"), node);
        addProperties(reference.child("metadatagroup"), node);
        applyRole(settings.role == Role::Solid ? curaRole(object) : settings.role, node, m_builder);
        const auto [built, isNew] = model.built.try_emplace({id, settings.filament});
        if (isNew)
            built->second = build(model, object, std::move(ofMesh), settings.filament);
        addVolumes(built->second, node);

        for (const Xml component : object.child("components").children("component")) {
            const unsigned target = component.attribute("objectid").as_uint();
            Volume volume;
            if (ofComponents.contains(target))
                volume = ofComponents.extract(ofComponents.lower_bound(target)).mapped();
            volume.filament = volume.filament > 0 ? volume.filament : settings.filament;
            place(component, path, node, depth + 1, std::move(volume));
        }
    }

    zip::Archive m_archive;
    SceneBuilder& m_builder;
    Coater m_coater;
    SlicerProject m_project;
    LazyMaterial m_plain;
    std::string m_root = "/3D/3dmodel.model";
    std::map<std::string, ModelPart> m_parts;
};

} // namespace
} // namespace oriel::printing

void oriel::read3mf(Bytes bytes, SceneBuilder& builder) {
    builder.scene.upAxis = UpAxis::Z;
    builder.scene.statesUnits = true;
    printing::ThreeMfReader(std::move(bytes), builder).read();
}
