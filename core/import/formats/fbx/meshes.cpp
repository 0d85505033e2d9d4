#include "core/import/formats/fbx/meshes.h"

#include "core/base/text.h"
#include "core/import/formats/fbx/mesh_maker.h"

#include <glm/gtc/type_ptr.hpp>

namespace oriel::fbx {
namespace {

/// Gives each polygon one of a model's materials or textures.
struct Assignment {
    std::string property; ///< Of a texture; empty for the material.
    LayerElement element;
    std::vector<const Object*> choices;

    const Object* choiceFor(Corner corner) const {
        const double* index = element.at(corner);
        if (index && *index >= 0 && *index < double(choices.size()))
            return choices[size_t(*index)];
        return property.empty() && !choices.empty() ? choices[0] : nullptr;
    }
};

std::vector<const Object*> texturesOf(const Object& model) {
    std::vector<const Object*> textures;
    for (const auto& [source, property] : model.sources)
        if (property.empty() && (source->type == "Texture" || source->type == "LayeredTexture"))
            textures.push_back(source);
    return textures;
}

/// "LayerElementEmissive_Textures" gives "EmissiveColor"; an element that is not about textures gives nothing.
std::string texturedProperty(std::string_view element) {
    if (element == "LayerElementTexture")
        return "DiffuseColor";
    if (!element.starts_with("LayerElement") || !element.ends_with("Textures"))
        return {};
    const std::string name =
        replaced(replaced(replaced(std::string(element), "LayerElement", ""), "Textures", ""), "_", "");
    return name == "Bump" || name == "NormalMap" || name.ends_with("Factor") ? name : name + "Color";
}

/// The first is that of the materials.
std::vector<Assignment> assignmentsOf(const Object& model, const Object& geometry) {
    std::vector<Assignment> assignments = {
        {"", LayerElement(geometry["LayerElementMaterial"], "Materials", {}, 1), model.sourcesOf("Material")}};
    const std::vector<const Object*> textures = texturesOf(model);
    std::set<std::string> properties;
    for (const Record& child : geometry.record->children)
        if (const std::string property = texturedProperty(child.name);
            !textures.empty() && !property.empty() && properties.insert(property).second)
            assignments.push_back({property, LayerElement(child, "TextureId", {}, 1), textures});
    return assignments;
}

/// The polygons that become one mesh.
struct Batch {
    Primitive primitive;
    Covering covering;
    std::vector<uint32_t> polygons = {};
};

std::vector<Batch> batchesOf(const Polygons& polygons, const std::vector<Assignment>& assignments) {
    std::vector<Batch> batches;
    std::map<std::pair<Primitive, std::vector<const Object*>>, size_t> batchOfKey;
    std::pair key(Primitive::Triangles, std::vector<const Object*>(assignments.size()));
    for (uint32_t polygon = 0; polygon < polygons.count(); ++polygon) {
        key.first = Primitive(std::min(polygons.sizeOf(polygon), 3U));
        for (size_t index = 0; index < assignments.size(); ++index)
            key.second[index] = assignments[index].choiceFor(polygons.corner(polygon, 0));
        const auto [known, isNew] = batchOfKey.try_emplace(key, batches.size());
        if (isNew) {
            batches.push_back({key.first, {key.second[0]}});
            for (size_t index = 1; index < assignments.size(); ++index)
                if (key.second[index])
                    batches.back().covering.textures[assignments[index].property] = key.second[index];
        }
        batches[known->second].polygons.push_back(polygon);
    }
    return batches;
}

} // namespace

Meshes::Made Meshes::make(const Placed& placed, const Object& geometry, const std::vector<ShapeChannel>& channels) {
    SceneBuilder& builder = m_reading.builder;
    MeshMaker maker(geometry, geometricTransform(*placed.model));
    const size_t points = maker.polygons().points.size();
    for (const ShapeChannel& channel : channels)
        for (const ShapeChannel::Stop& stop : channel.stops)
            maker.addShape(offsetsOf(stop, points));

    Made made;
    Skinning skinning = readSkinning(geometry, points, placed, m_hierarchy, m_reading);
    if (!skinning.skin.empty()) {
        made.skin = int(builder.scene.skins.size());
        builder.scene.skins.push_back(skinning.skin);
        maker.setSkinning(std::move(skinning));
    }
    for (Batch& batch : batchesOf(maker.polygons(), assignmentsOf(*placed.model, geometry))) {
        m_reading.showLife();
        batch.covering.showsVertexColours = !batch.covering.material && maker.hasColours();
        MeshData mesh = maker.make(batch.polygons, batch.primitive, m_materials.surfaceOf(batch.covering));
        // Under a texture they are a game's masks rather than colours.
        if (builder.scene.materials[mesh.material].texture(TextureSlot::BaseColour).image >= 0)
            mesh.colours = {};
        made.meshes.push_back(builder.addMesh(std::move(mesh)));
    }
    if (maker.fellShort())
        builder.warn("some corners use normals, UVs or colours that the file does not have");
    return made;
}

void Meshes::add(const Placed& placed, const Object& geometry) {
    const Object& model = *placed.model;
    std::vector<ShapeChannel> channels = shapeChannels(geometry, m_reading.document);
    const glm::dmat4 matrix = geometricTransform(model);
    const auto [known, isNew] = m_made.try_emplace(
        {&geometry, model.sourcesOf("Material"), texturesOf(model), formatNumbers({glm::value_ptr(matrix), 16})});
    if (isNew)
        known->second = make(placed, geometry, channels);

    // A node has one skin and one list of weights, so a second geometry gets a node of its own.
    SceneBuilder& builder = m_reading.builder;
    const bool isTaken = !builder.scene.nodes[placed.contents].meshes.empty();
    const uint32_t index = isTaken ? builder.addNode(geometry.name, placed.contents) : placed.contents;
    Node& node = builder.scene.nodes[index];
    node.meshes = known->second.meshes;
    node.skin = known->second.skin;
    node.morphWeights = morphWeights(channels, {});
    if (!node.morphWeights.empty())
        m_morphing.push_back({index, std::move(channels)});
}

} // namespace oriel::fbx
