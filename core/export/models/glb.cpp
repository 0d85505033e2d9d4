#include "core/export/models/model_writers.h"

#include "core/base/colour.h"
#include "core/base/error.h"
#include "core/params/field_json.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <set>

namespace oriel {
namespace {

// glTF names these by OpenGL's numbers.
constexpr int gltfUnsignedShort = 5123;
constexpr int gltfUnsignedInt = 5125;
constexpr int gltfFloat = 5126;
constexpr int gltfNearest = 9728;
constexpr int gltfLinear = 9729;
constexpr std::array gltfMinFilters = {9987, gltfLinear, gltfNearest}; ///< By Minification.
constexpr std::array gltfWraps = {10497, 33071, 33648};                ///< By Wrap.

template <class T>
Json componentsOf(const T& value) {
    return std::vector<double>(glm::value_ptr(value),
                               glm::value_ptr(value) + sizeof(T) / sizeof(typename T::value_type));
}

/// Vertices stay the floats that they are, and nodes place them in double precision.
class GlbBuilder {
public:
    explicit GlbBuilder(const Stage& stage) : m_stage(stage) {
        // glTF is in metres, with y up.
        const glm::dmat4 fileFromWorld(stage.metresPerUnit() * glm::transpose(worldFromLevel(stage.upAxis())));
        for (const Instance& instance : stage.instances()) {
            Json node = {{"name", displayName(stage.scenes(), instance.node)}, {"mesh", meshOf(instance)}};
            if (const glm::dmat4 matrix = fileFromWorld * instance.worldFromMesh; matrix != glm::dmat4(1))
                node["matrix"] = componentsOf(matrix);
            for (const Property& property : instance.scene->nodes[instance.node.node].properties)
                node["extras"][property.name] = property.value;
            m_json["scenes"][0]["nodes"].push_back(add("nodes", node));
        }
        m_json["buffers"][0]["byteLength"] = m_bytes.size();
        if (!m_extensions.empty())
            m_json["extensionsUsed"] = m_extensions;
    }

    const Json& json() const { return m_json; }
    const std::string& bytes() const { return m_bytes; }

private:
    size_t add(const char* list, const Json& entry) {
        m_json[list].push_back(entry);
        return m_json[list].size() - 1;
    }

    size_t addView(std::string_view bytes) {
        const size_t view =
            add("bufferViews", {{"buffer", 0}, {"byteOffset", m_bytes.size()}, {"byteLength", bytes.size()}});
        m_bytes.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
        return view;
    }

    template <class T>
    size_t addAccessor(const Array<T>& values, int componentType, const char* type) {
        return add("accessors",
                   {{"bufferView", addView({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)})},
                    {"componentType", componentType},
                    {"count", values.size()},
                    {"type", type}});
    }

    size_t addColours(const Array<glm::u8vec4>& colours) {
        std::vector<glm::u16vec4> linear(colours.size());
        std::ranges::transform(colours, linear.begin(), [](glm::vec4 colour) {
            return glm::u16vec4(
                glm::round(65535.0F * glm::vec4(linearFromSrgb(glm::vec3(colour) / 255.0F), colour.a / 255)));
        });
        const size_t accessor = addAccessor(Array(std::move(linear)), gltfUnsignedShort, "VEC4");
        m_json["accessors"][accessor]["normalized"] = true;
        return accessor;
    }

    size_t meshOf(const Instance& instance) {
        const Mesh& mesh = *instance.mesh;
        if (const auto known = m_indices.find(&mesh); known != m_indices.end())
            return known->second;
        const size_t positions = addAccessor(mesh.positions, gltfFloat, "VEC3");
        Box bounds;
        for (const glm::vec3& position : mesh.positions)
            bounds.add(glm::dvec3(position));
        m_json["accessors"][positions].update({{"min", componentsOf(bounds.min)}, {"max", componentsOf(bounds.max)}});
        Json attributes = {{"POSITION", positions}};
        if (!mesh.normals.empty())
            attributes["NORMAL"] = addAccessor(mesh.normals, gltfFloat, "VEC3");
        if (!mesh.tangents.empty())
            attributes["TANGENT"] = addAccessor(mesh.tangents, gltfFloat, "VEC4");
        for (size_t set = 0; set < mesh.uvs.size(); ++set)
            if (!mesh.uvs[set].empty())
                attributes["TEXCOORD_" + std::to_string(set)] = addAccessor(mesh.uvs[set], gltfFloat, "VEC2");
        if (!mesh.colours.empty())
            attributes["COLOR_0"] = addColours(mesh.colours);
        Json primitive = {{"attributes", attributes},
                          {"mode", std::array{0, 1, 4}.at(mesh.corners() - 1)},
                          {"material", materialOf(instance)}};
        if (!mesh.indices.empty())
            primitive["indices"] = addAccessor(mesh.indices, gltfUnsignedInt, "SCALAR");
        return m_indices[&mesh] = add("meshes", {{"primitives", Json::array({primitive})}});
    }

    Json& extension(Json& owner, const std::string& name) {
        m_extensions.insert(name);
        return owner["extensions"][name] = Json::object();
    }

    size_t addImage(const Image& image) {
        return add("images",
                   {{"bufferView", addView(encodedPng(image.size, image.pixels.data()))}, {"mimeType", "image/png"}});
    }

    Json textureOf(const TextureUse& use, size_t image) {
        const size_t sampler = add("samplers", {{"magFilter", use.smooth ? gltfLinear : gltfNearest},
                                                {"minFilter", gltfMinFilters.at(size_t(use.minification))},
                                                {"wrapS", gltfWraps.at(size_t(use.wrapU))},
                                                {"wrapT", gltfWraps.at(size_t(use.wrapV))}});
        Json info = {{"index", add("textures", {{"source", image}, {"sampler", sampler}})}, {"texCoord", use.uvSet}};
        if (const glm::mat3x2& map = use.transform; map != glm::mat3x2(1)) {
            const float angle = std::atan2(-map[0].y, map[0].x);
            const glm::vec2 scale(glm::length(map[0]), glm::dot(map[1], {std::sin(angle), std::cos(angle)}));
            extension(info, "KHR_texture_transform") = {
                {"offset", componentsOf(map[2])}, {"rotation", angle}, {"scale", componentsOf(scale)}};
        }
        return info;
    }

    /// glTF's own model has no place for glossiness, so it is worked into a texture of metalness and roughness.
    void addRoughnessFromGlossiness(Json& surface, const Material& material, const Scene& scene) {
        const TextureUse& use = material.texture(TextureSlot::Glossiness);
        const Image& glossiness = *scene.images[size_t(use.image)];
        std::vector<glm::u8vec4> pixels = glossiness.pixels.toVector();
        const float most = std::clamp(1 - material.roughness, 0.0F, 1.0F);
        for (glm::u8vec4& pixel : pixels)
            pixel = {255, std::lround(255 - most * float(pixel.a)), 255, 255};
        surface["roughnessFactor"] = 1;
        surface["metallicRoughnessTexture"] = textureOf(use, addImage({glossiness.size, std::move(pixels)}));
    }

    void addTextures(Json& owner, const Instance& instance,
                     std::initializer_list<std::pair<const char*, TextureSlot>> slots) {
        for (const auto& [key, slot] : slots)
            if (const TextureUse& use = instance.material().texture(slot); use.image >= 0) {
                const Image& image = *instance.scene->images[size_t(use.image)];
                if (!m_indices.contains(&image))
                    m_indices[&image] = addImage(image);
                owner[key] = textureOf(use, m_indices[&image]);
            }
    }

    void addReflections(Json& json, const Instance& instance) {
        const Material& material = instance.material();
        if (material.ior != 1.5F)
            extension(json, "KHR_materials_ior")["ior"] = material.ior;
        Json specular = Json::object();
        if (material.specular != 1)
            specular["specularFactor"] = material.specular;
        if (material.specularColour != glm::vec3(1))
            specular["specularColorFactor"] = componentsOf(material.specularColour);
        addTextures(
            specular, instance,
            {{"specularTexture", TextureSlot::Specular}, {"specularColorTexture", TextureSlot::SpecularColour}});
        if (!specular.empty())
            extension(json, "KHR_materials_specular") = specular;
        if (material.hasSheen()) {
            Json& sheen = extension(json, "KHR_materials_sheen");
            sheen = {{"sheenColorFactor", componentsOf(material.sheenColour)},
                     {"sheenRoughnessFactor", material.sheenRoughness}};
            addTextures(sheen, instance,
                        {{"sheenColorTexture", TextureSlot::SheenColour},
                         {"sheenRoughnessTexture", TextureSlot::SheenRoughness}});
        }
        if (material.clearcoat > 0) {
            Json& coat = extension(json, "KHR_materials_clearcoat");
            coat = {{"clearcoatFactor", material.clearcoat}, {"clearcoatRoughnessFactor", material.clearcoatRoughness}};
            addTextures(coat, instance,
                        {{"clearcoatTexture", TextureSlot::Clearcoat},
                         {"clearcoatRoughnessTexture", TextureSlot::ClearcoatRoughness},
                         {"clearcoatNormalTexture", TextureSlot::ClearcoatNormal}});
            if (coat.contains("clearcoatNormalTexture"))
                coat["clearcoatNormalTexture"]["scale"] = material.clearcoatNormalScale;
        }
    }

    void addTransmission(Json& json, const Instance& instance) {
        const Material& material = instance.material();
        Json& transmission = extension(json, "KHR_materials_transmission");
        transmission["transmissionFactor"] = material.transmission;
        addTextures(transmission, instance, {{"transmissionTexture", TextureSlot::Transmission}});
        if (material.thickness <= 0)
            return;
        Json& volume = extension(json, "KHR_materials_volume");
        volume = {{"thicknessFactor", material.thickness},
                  {"attenuationColor", componentsOf(material.attenuationColour)}};
        // It grows as the nodes do, so that the glass stays as dark.
        if (material.absorbs())
            volume["attenuationDistance"] = material.attenuationDistance * m_stage.metresPerUnit() *
                                            glm::length(m_stage.worldFromModel(instance.node.model)[0]);
        addTextures(volume, instance, {{"thicknessTexture", TextureSlot::Thickness}});
    }

    size_t materialOf(const Instance& instance) {
        const Material& material = instance.material();
        if (const auto known = m_indices.find(&material); known != m_indices.end())
            return known->second;
        Json surface = {{"baseColorFactor", componentsOf(glm::clamp(material.baseColour, 0.0F, 1.0F))},
                        {"metallicFactor", material.metalness},
                        {"roughnessFactor", material.roughness}};
        addTextures(
            surface, instance,
            {{"baseColorTexture", TextureSlot::BaseColour}, {"metallicRoughnessTexture", TextureSlot::MetalRoughness}});
        if (material.texture(TextureSlot::Glossiness).image >= 0)
            addRoughnessFromGlossiness(surface, material, *instance.scene);
        const float glow = std::max({1.0F, material.emission.r, material.emission.g, material.emission.b});
        Json json = {{"name", material.name},
                     {"pbrMetallicRoughness", surface},
                     {"emissiveFactor", componentsOf(material.emission / glow)},
                     {"alphaMode", std::array{"OPAQUE", "MASK", "BLEND"}.at(size_t(material.alphaMode))},
                     {"doubleSided", material.doubleSided}};
        addTextures(json, instance,
                    {{"normalTexture", TextureSlot::Normal},
                     {"occlusionTexture", TextureSlot::Occlusion},
                     {"emissiveTexture", TextureSlot::Emission}});
        if (json.contains("normalTexture"))
            json["normalTexture"]["scale"] = material.normalScale;
        if (json.contains("occlusionTexture"))
            json["occlusionTexture"]["strength"] = material.occlusionStrength;
        if (material.alphaMode == AlphaMode::Mask)
            json["alphaCutoff"] = material.alphaCutoff;
        if (material.unlit)
            extension(json, "KHR_materials_unlit");
        if (glow > 1)
            extension(json, "KHR_materials_emissive_strength")["emissiveStrength"] = glow;
        addReflections(json, instance);
        if (material.transmission > 0)
            addTransmission(json, instance);
        return m_indices[&material] = add("materials", json);
    }

    const Stage& m_stage;
    Json m_json = {{"asset", {{"version", "2.0"}, {"generator", "Oriel"}}}, {"scene", 0}};
    std::string m_bytes;
    std::map<const void*, size_t> m_indices; ///< Of the meshes, materials and images that have been added.
    std::set<std::string> m_extensions;
};

} // namespace

void writeGlb(ModelStream& out, const Stage& stage) {
    const GlbBuilder built(stage);
    std::string text = built.json().dump(-1, ' ', false, Json::error_handler_t::replace);
    text.append((4 - text.size() % 4) % 4, ' ');
    constexpr size_t headerBytes = 12 + 2 * 8;
    const size_t length = headerBytes + text.size() + built.bytes().size();
    if (length > UINT32_MAX)
        throw FileError(out.name(), "a GLB file holds at most 4 GB; PLY has no such limit");
    out.text("glTF");
    out.binary(std::array{uint32_t(2), uint32_t(length), uint32_t(text.size())});
    out.text("JSON" + text);
    out.binary(uint32_t(built.bytes().size()));
    out.text({"BIN\0", 4});
    out.text(built.bytes());
}

} // namespace oriel
