#include "core/import/formats/gltf_file.h"

namespace oriel::gltf {
namespace {

using tinygltf::Value;

float numberOr(const Value& value, double usual) {
    return float(value.IsNumber() ? value.GetNumberAsDouble() : usual);
}

template <class Vector>
Vector vectorOr(const Value& value, Vector usual) {
    for (int part = 0; part < std::min(Vector::length(), int(value.ArrayLen())); ++part)
        usual[part] = numberOr(value.Get(part), usual[part]);
    return usual;
}

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE)
        return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

class MaterialReader {
public:
    MaterialReader(const File& file, SceneBuilder& builder) : m_file(file), m_builder(builder) {}

    Material read(const tinygltf::Material& source) {
        const auto extension = [&](const char* name, const char* key) -> const Value& {
            return extensionValue(source.extensions, std::string("KHR_materials_") + name, key);
        };
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        Material material{.name = source.name};
        material.baseColour = glm::vec4(1);
        std::copy_n(pbr.baseColorFactor.begin(), std::min<size_t>(pbr.baseColorFactor.size(), 4),
                    &material.baseColour[0]);
        std::copy_n(source.emissiveFactor.begin(), std::min<size_t>(source.emissiveFactor.size(), 3),
                    &material.emission[0]);
        material.emission *= numberOr(extension("emissive_strength", "emissiveStrength"), 1);
        material.metalness = float(pbr.metallicFactor);
        material.roughness = float(pbr.roughnessFactor);
        material.normalScale = float(source.normalTexture.scale);
        material.occlusionStrength = float(source.occlusionTexture.strength);
        material.clearcoat = numberOr(extension("clearcoat", "clearcoatFactor"), 0);
        material.clearcoatRoughness = numberOr(extension("clearcoat", "clearcoatRoughnessFactor"), 0);
        material.transmission = numberOr(extension("transmission", "transmissionFactor"), 0);
        material.alphaMode = source.alphaMode == "BLEND"
                                 ? AlphaMode::Blend
                                 : (source.alphaMode == "MASK" ? AlphaMode::Mask : AlphaMode::Opaque);
        material.alphaCutoff = float(source.alphaCutoff);
        material.doubleSided = source.doubleSided;
        material.unlit = source.extensions.contains("KHR_materials_unlit");
        material.textures = {use(pbr.baseColorTexture), use(pbr.metallicRoughnessTexture), use(source.normalTexture),
                             use(source.occlusionTexture), use(source.emissiveTexture)};

        if (source.extensions.contains("KHR_materials_pbrSpecularGlossiness")) {
            material.baseColour = vectorOr(extension("pbrSpecularGlossiness", "diffuseFactor"), glm::vec4(1));
            material.metalness = 0;
            const bool isMapped = extension("pbrSpecularGlossiness", "specularGlossinessTexture").IsObject();
            material.roughness =
                isMapped ? 0.6F : 1 - numberOr(extension("pbrSpecularGlossiness", "glossinessFactor"), 1);
            if (const Value& diffuse = extension("pbrSpecularGlossiness", "diffuseTexture"); diffuse.Has("index")) {
                tinygltf::TextureInfo info;
                info.index = diffuse.Get("index").GetNumberAsInt();
                material.texture(TextureSlot::BaseColour) = use(info);
            }
        }
        return material;
    }

private:
    int image(int index) {
        const File::ImageSource& source = entry(m_file.images, index, "image");
        const auto [known, isNew] = m_images.try_emplace(index);
        if (isNew)
            known->second = source.uri.empty()
                                ? m_builder.addImageBytes("image " + std::to_string(index), source.encoded)
                                : m_builder.addImageFile(source.uri, m_builder.sideFiles.modelFolder());
        return known->second;
    }

    template <class Info>
    TextureUse use(const Info& info) {
        TextureUse result;
        if (info.index < 0)
            return result;
        const tinygltf::Texture& texture = entry(m_file.model.textures, info.index, "texture");
        const Value& webp = extensionValue(texture.extensions, "EXT_texture_webp", "source");
        if (const int source = webp.IsNumber() ? webp.GetNumberAsInt() : texture.source; source >= 0)
            result.image = image(source);
        else
            m_builder.warn("texture " + std::to_string(info.index) + " has no image in a format that Oriel reads");
        if (texture.sampler >= 0) {
            const tinygltf::Sampler& sampler = entry(m_file.model.samplers, texture.sampler, "sampler");
            result.wrapU = wrapOf(sampler.wrapS);
            result.wrapV = wrapOf(sampler.wrapT);
            result.smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
        }
        const auto transform = [&](const char* key) -> const Value& {
            return extensionValue(info.extensions, "KHR_texture_transform", key);
        };
        const glm::vec2 scale = vectorOr(transform("scale"), glm::vec2(1));
        const float angle = numberOr(transform("rotation"), 0);
        result.transform = {scale.x * glm::vec2(std::cos(angle), -std::sin(angle)),
                            scale.y * glm::vec2(std::sin(angle), std::cos(angle)),
                            vectorOr(transform("offset"), glm::vec2(0))};
        const float set = numberOr(transform("texCoord"), info.texCoord);
        if (set > 1)
            m_builder.warn("a texture uses a third set of coordinates; Oriel has two, and uses the first instead");
        result.uvSet = set == 1 ? 1 : 0;
        return result;
    }

    const File& m_file;
    SceneBuilder& m_builder;
    std::map<int, int> m_images;
};

} // namespace

void addMaterials(const File& file, SceneBuilder& builder) {
    MaterialReader reader(file, builder);
    for (const tinygltf::Material& material : file.model.materials)
        builder.addMaterial(reader.read(material));
    // The standard's own default, a rough white metal, hides a model's shape.
    builder.addMaterial({.baseColour = glm::vec4(1), .roughness = 0.8F, .doubleSided = false});
    builder.addMaterial({.doubleSided = false});
}

} // namespace oriel::gltf
