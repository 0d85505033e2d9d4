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
constexpr std::array gltfWraps = {10497, 33071, 33648}; ///< By Wrap.

template <class T>
Json componentsOf(const T& value) {
    return std::vector<double>(glm::value_ptr(value),
                               glm::value_ptr(value) + sizeof(T) / sizeof(typename T::value_type));
}

/// Vertices stay the floats that they are, and nodes place them in double precision.
class GlbBuilder {
public:
    explicit GlbBuilder(const Stage& stage) {
        // glTF is in metres, with y up.
        const glm::dmat4 fileFromWorld(stage.metresPerUnit() * glm::transpose(worldFromLevel(stage.upAxis())));
        for (const Instance& instance : stage.instances()) {
            Json node = {{"name", displayName(stage.scenes(), instance.node)}, {"mesh", meshOf(instance)}};
            if (const glm::dmat4 matrix = fileFromWorld * instance.worldFromMesh; matrix != glm::dmat4(1))
                node["matrix"] = componentsOf(matrix);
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
                          {"material", materialOf(instance.material(), *instance.scene)}};
        if (!mesh.indices.empty())
            primitive["indices"] = addAccessor(mesh.indices, gltfUnsignedInt, "SCALAR");
        return m_indices[&mesh] = add("meshes", {{"primitives", Json::array({primitive})}});
    }

    Json& extension(Json& owner, const std::string& name) {
        m_extensions.insert(name);
        return owner["extensions"][name] = Json::object();
    }

    Json textureOf(const TextureUse& use, const Scene& scene) {
        const Image& image = *scene.images[size_t(use.image)];
        if (!m_indices.contains(&image))
            m_indices[&image] = add("images", {{"bufferView", addView(encodedPng(image.size, image.pixels.data()))},
                                               {"mimeType", "image/png"}});
        const size_t sampler = add("samplers", {{"magFilter", use.smooth ? gltfLinear : gltfNearest},
                                                {"wrapS", gltfWraps.at(size_t(use.wrapU))},
                                                {"wrapT", gltfWraps.at(size_t(use.wrapV))}});
        Json info = {{"index", add("textures", {{"source", m_indices[&image]}, {"sampler", sampler}})},
                     {"texCoord", use.uvSet}};
        if (const glm::mat3x2& map = use.transform; map != glm::mat3x2(1)) {
            const float angle = std::atan2(-map[0].y, map[0].x);
            const glm::vec2 scale(glm::length(map[0]), glm::dot(map[1], {std::sin(angle), std::cos(angle)}));
            extension(info, "KHR_texture_transform") = {
                {"offset", componentsOf(map[2])}, {"rotation", angle}, {"scale", componentsOf(scale)}};
        }
        return info;
    }

    size_t materialOf(const Material& material, const Scene& scene) {
        if (const auto known = m_indices.find(&material); known != m_indices.end())
            return known->second;
        const float glow = std::max({1.0F, material.emission.r, material.emission.g, material.emission.b});
        Json surface = {{"baseColorFactor", componentsOf(glm::clamp(material.baseColour, 0.0F, 1.0F))},
                        {"metallicFactor", material.metalness},
                        {"roughnessFactor", material.roughness}};
        Json json = {{"emissiveFactor", componentsOf(material.emission / glow)},
                     {"alphaMode", std::array{"OPAQUE", "MASK", "BLEND"}.at(size_t(material.alphaMode))},
                     {"doubleSided", material.doubleSided}};
        const std::array keys = {"baseColorTexture", "metallicRoughnessTexture", "normalTexture", "occlusionTexture",
                                 "emissiveTexture"};
        for (size_t slot = 0; slot < textureSlotCount; ++slot)
            if (material.textures[slot].image >= 0)
                (TextureSlot(slot) <= TextureSlot::MetalRoughness ? surface : json)[keys.at(slot)] =
                    textureOf(material.textures[slot], scene);
        json["pbrMetallicRoughness"] = surface;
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
        if (material.transmission > 0)
            extension(json, "KHR_materials_transmission")["transmissionFactor"] = material.transmission;
        if (material.clearcoat > 0)
            extension(json, "KHR_materials_clearcoat") = {{"clearcoatFactor", material.clearcoat},
                                                          {"clearcoatRoughnessFactor", material.clearcoatRoughness}};
        return m_indices[&material] = add("materials", json);
    }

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
