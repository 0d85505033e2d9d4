#include "core/import/formats/gltf_file.h"

#include <cmath>
#include <map>

namespace oriel::gltf {
namespace {

// glTF names these by OpenGL's numbers.
constexpr int nearestFilter = 9728;
constexpr int linearFilter = 9729;
constexpr int clampToEdge = 33071;
constexpr int mirroredRepeat = 33648;

float factor(const Json& owner, const char* key, float usual) {
    return float(numberOr(member(owner, key), usual));
}

Wrap wrapOf(const Json& mode) {
    if (mode == clampToEdge)
        return Wrap::Clamp;
    return mode == mirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
}

Minification minificationOf(const Json& filter) {
    if (filter == nearestFilter)
        return Minification::Nearest;
    return filter == linearFilter ? Minification::Linear : Minification::Mipmaps;
}

const Json& materialExtension(const Json& material, const std::string& ending) {
    return member(material, "extensions", "KHR_materials_" + ending);
}

class MaterialReader {
public:
    MaterialReader(const File& file, SceneBuilder& builder, Omissions& omissions)
        : m_file(file), m_builder(builder), m_omissions(omissions) {}

    Material read(const Json& source) {
        m_material = {.name = textOf(member(source, "name"))};
        const Json& alphaMode = member(source, "alphaMode");
        m_material.alphaMode =
            alphaMode == "BLEND" ? AlphaMode::Blend : (alphaMode == "MASK" ? AlphaMode::Mask : AlphaMode::Opaque);
        m_material.alphaCutoff = factor(source, "alphaCutoff", 0.5F);
        m_material.doubleSided = member(source, "doubleSided") == true;
        m_material.unlit = !materialExtension(source, "unlit").is_null();
        m_material.normalScale = factor(member(source, "normalTexture"), "scale", 1);
        m_material.occlusionStrength = factor(member(source, "occlusionTexture"), "strength", 1);
        map(TextureSlot::Normal, source, "normalTexture");
        map(TextureSlot::Occlusion, source, "occlusionTexture");
        readEmission(source);
        if (const Json& glossy = materialExtension(source, "pbrSpecularGlossiness"); glossy.is_object()) {
            readSpecularGlossiness(glossy);
        } else {
            readMetallicRoughness(member(source, "pbrMetallicRoughness"));
            readSpecular(materialExtension(source, "specular"));
            m_material.ior = std::max(factor(materialExtension(source, "ior"), "ior", 1.5F), 0.0F);
        }
        readClearcoat(materialExtension(source, "clearcoat"));
        readSheen(materialExtension(source, "sheen"));
        readTransmission(materialExtension(source, "transmission"), materialExtension(source, "volume"));
        return m_material;
    }

private:
    void readEmission(const Json& source) {
        m_material.emission = vectorOr(member(source, "emissiveFactor"), glm::vec3(0)) *
                              factor(materialExtension(source, "emissive_strength"), "emissiveStrength", 1);
        map(TextureSlot::Emission, source, "emissiveTexture");
    }

    void readMetallicRoughness(const Json& source) {
        m_material.baseColour = vectorOr(member(source, "baseColorFactor"), glm::vec4(1));
        m_material.metalness = factor(source, "metallicFactor", 1);
        m_material.roughness = factor(source, "roughnessFactor", 1);
        map(TextureSlot::BaseColour, source, "baseColorTexture");
        map(TextureSlot::MetalRoughness, source, "metallicRoughnessTexture");
    }

    /// It is exactly a non-metal of infinite index, which reflects its specular colour and scatters the rest.
    void readSpecularGlossiness(const Json& source) {
        const glm::vec4 diffuse = vectorOr(member(source, "diffuseFactor"), glm::vec4(1));
        const glm::vec3 specular = vectorOr(member(source, "specularFactor"), glm::vec3(1));
        m_material.roughness = 1 - factor(source, "glossinessFactor", 1);
        map(TextureSlot::Glossiness, source, "specularGlossinessTexture");
        // With nothing scattered it is also exactly a metal, whose colour then shows unlit and in other formats too.
        if (glm::vec3(diffuse) == glm::vec3(0) && m_material.alphaMode == AlphaMode::Opaque) {
            m_material.baseColour = {specular, 1};
            m_material.metalness = 1;
            map(TextureSlot::BaseColour, source, "specularGlossinessTexture");
            return;
        }
        m_material.baseColour = diffuse;
        m_material.ior = 0;
        m_material.specularColour = specular;
        map(TextureSlot::BaseColour, source, "diffuseTexture");
        map(TextureSlot::SpecularColour, source, "specularGlossinessTexture");
    }

    void readSpecular(const Json& source) {
        m_material.specular = factor(source, "specularFactor", 1);
        m_material.specularColour = vectorOr(member(source, "specularColorFactor"), glm::vec3(1));
        map(TextureSlot::Specular, source, "specularTexture");
        map(TextureSlot::SpecularColour, source, "specularColorTexture");
    }

    void readClearcoat(const Json& source) {
        m_material.clearcoat = factor(source, "clearcoatFactor", 0);
        m_material.clearcoatRoughness = factor(source, "clearcoatRoughnessFactor", 0);
        m_material.clearcoatNormalScale = factor(member(source, "clearcoatNormalTexture"), "scale", 1);
        map(TextureSlot::Clearcoat, source, "clearcoatTexture");
        map(TextureSlot::ClearcoatRoughness, source, "clearcoatRoughnessTexture");
        map(TextureSlot::ClearcoatNormal, source, "clearcoatNormalTexture");
    }

    void readSheen(const Json& source) {
        m_material.sheenColour = vectorOr(member(source, "sheenColorFactor"), glm::vec3(0));
        m_material.sheenRoughness = factor(source, "sheenRoughnessFactor", 0);
        map(TextureSlot::SheenColour, source, "sheenColorTexture");
        map(TextureSlot::SheenRoughness, source, "sheenRoughnessTexture");
    }

    void readTransmission(const Json& source, const Json& volume) {
        m_material.transmission = factor(source, "transmissionFactor", 0);
        m_material.thickness = factor(volume, "thicknessFactor", 0);
        m_material.attenuationColour = vectorOr(member(volume, "attenuationColor"), glm::vec3(1));
        // Some writers give the largest double for an endless distance.
        const double distance = numberOr(member(volume, "attenuationDistance"), 0);
        m_material.attenuationDistance = distance < 1e30 ? float(distance) : 0;
        map(TextureSlot::Transmission, source, "transmissionTexture");
        map(TextureSlot::Thickness, volume, "thicknessTexture");
        if (m_material.transmission > 0 && m_material.thickness > 0 && m_material.ior != 1)
            m_omissions.insert("the bending of light by KHR_materials_volume");
    }

    /// `kind` names an embedded one in warnings.
    int image(int index, const std::string& kind) {
        const File::ImageSource& source = entry(m_file.images, index, "image");
        const auto [known, isNew] = m_images.try_emplace(index);
        if (isNew)
            known->second = source.uri.empty()
                                ? m_builder.addImageBytes(kind + " " + std::to_string(index), source.encoded)
                                : m_builder.addImageFile(source.uri, m_builder.sideFiles.modelFolder());
        return known->second;
    }

    int imageOf(const Json& texture, int index) {
        const auto sourceIn = [&](const char* extension) {
            return indexOf(member(texture, "extensions", extension, "source"));
        };
        // The formats that may not be decoded come last, since a texture can offer a plain image in their place.
        const std::initializer_list<std::pair<int, const char*>> offers = {
            {sourceIn("EXT_texture_webp"), "image"},
            {indexOf(member(texture, "source")), "image"},
            {sourceIn("MSFT_texture_dds"), "DDS image"},
            {sourceIn("KHR_texture_basisu"), "KTX2 image"},
            {sourceIn("EXT_texture_avif"), "AVIF image"}};
        for (const auto& [source, kind] : offers)
            if (source >= 0)
                return image(source, kind);
        m_builder.warn("texture " + std::to_string(index) + " has no image in a format that Oriel reads");
        return -1;
    }

    void map(TextureSlot slot, const Json& owner, const char* key) {
        const Json& info = member(owner, key);
        const int index = indexOf(member(info, "index"));
        if (index < 0)
            return;
        const Json& texture = entry(member(m_file.document, "textures"), index, "texture");
        TextureUse& use = m_material.texture(slot);
        use.image = imageOf(texture, index);
        if (const int chosen = indexOf(member(texture, "sampler")); chosen >= 0) {
            const Json& sampler = entry(member(m_file.document, "samplers"), chosen, "sampler");
            use.wrapU = wrapOf(member(sampler, "wrapS"));
            use.wrapV = wrapOf(member(sampler, "wrapT"));
            use.smooth = member(sampler, "magFilter") != nearestFilter;
            use.minification = minificationOf(member(sampler, "minFilter"));
        }
        const Json& transform = member(info, "extensions", "KHR_texture_transform");
        const glm::vec2 scale = vectorOr(member(transform, "scale"), glm::vec2(1));
        const float angle = factor(transform, "rotation", 0);
        use.transform = {scale.x * glm::vec2(std::cos(angle), -std::sin(angle)),
                         scale.y * glm::vec2(std::sin(angle), std::cos(angle)),
                         vectorOr(member(transform, "offset"), glm::vec2(0))};
        const float set = factor(transform, "texCoord", factor(info, "texCoord", 0));
        if (set > 1)
            m_builder.warn("a texture uses a third set of coordinates; Oriel has two, and uses the first instead");
        use.uvSet = set == 1 ? 1 : 0;
    }

    const File& m_file;
    SceneBuilder& m_builder;
    Omissions& m_omissions;
    std::map<int, int> m_images;
    Material m_material; ///< The one being read.
};

} // namespace

void addMaterials(const File& file, SceneBuilder& builder, Omissions& omissions) {
    MaterialReader reader(file, builder, omissions);
    for (const Json& material : member(file.document, "materials"))
        builder.addMaterial(reader.read(material));
    // The standard's own default, a rough white metal, hides a model's shape.
    builder.addMaterial({.baseColour = glm::vec4(1), .roughness = 0.8F, .doubleSided = false});
    builder.addMaterial({.doubleSided = false});
}

} // namespace oriel::gltf
