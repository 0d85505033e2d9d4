#include "core/import/formats/assimp_parts.h"
#include "core/import/formats/classic_material.h"

namespace oriel::assimp {
namespace {

template <class T>
T propertyOf(const aiMaterial& material, const char* key, unsigned type, unsigned index, T usual) {
    material.Get(key, type, index, usual);
    return usual;
}

glm::vec3 colourOf(const aiMaterial& material, const char* key, unsigned type, unsigned index, float usual) {
    const aiColor3D colour = propertyOf(material, key, type, index, aiColor3D(usual));
    return {colour.r, colour.g, colour.b};
}

Wrap wrapFor(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror)
        return Wrap::Mirror;
    return mode == aiTextureMapMode_Wrap ? Wrap::Repeat : Wrap::Clamp;
}

class TextureReader {
public:
    TextureReader(const aiScene& source, SceneBuilder& builder) : m_source(source), m_builder(builder) {}

    TextureUse use(const aiMaterial& material, aiTextureType type) {
        TextureUse result;
        aiString name;
        unsigned set = 0;
        std::array<aiTextureMapMode, 3> wraps{};
        if (material.GetTexture(type, 0, &name, nullptr, &set, nullptr, nullptr, wraps.data()) != AI_SUCCESS ||
            name.length == 0)
            return result;
        const aiTexture* embedded = m_source.GetEmbeddedTexture(name.C_Str());
        result.image = embedded ? imageOf(*embedded, name.C_Str())
                                : m_builder.addImageFile(name.C_Str(), m_builder.sideFiles.modelFolder());
        result.uvSet = set == 1 ? 1 : 0;
        result.wrapU = wrapFor(wraps[0]);
        result.wrapV = wrapFor(wraps[1]);
        const aiUVTransform move = propertyOf(material, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform());
        result.transform = {{move.mScaling.x, 0},
                            {0, move.mScaling.y},
                            {move.mTranslation.x, 1 - move.mScaling.y - move.mTranslation.y}};
        return result;
    }

private:
    int imageOf(const aiTexture& texture, const std::string& name) {
        const auto [known, isNew] = m_embedded.try_emplace(&texture);
        if (isNew && texture.mHeight == 0) {
            known->second = m_builder.addImageBytes(
                name, Bytes(std::string(reinterpret_cast<const char*>(texture.pcData), texture.mWidth)));
        } else if (isNew) {
            std::vector<glm::u8vec4> pixels;
            for (const aiTexel& texel : std::span(texture.pcData, size_t(texture.mWidth) * texture.mHeight))
                pixels.emplace_back(texel.r, texel.g, texel.b, texel.a);
            known->second = m_builder.addImage({{texture.mWidth, texture.mHeight}, std::move(pixels)});
        }
        return known->second;
    }

    const aiScene& m_source;
    SceneBuilder& m_builder;
    std::map<const aiTexture*, int> m_embedded;
};

} // namespace

bool isInvented(const aiMaterial& material, std::string_view format) {
    const std::string name = propertyOf(material, AI_MATKEY_NAME, aiString()).C_Str();
    aiColor3D colour;
    const bool hasColour = material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS;
    const bool hasMap = std::ranges::any_of(std::span(material.mProperties, material.mNumProperties),
                                            [](const aiMaterialProperty* each) { return each->mSemantic != 0; });
    const bool isGrey = colour.r == colour.g && colour.g == colour.b;
    const bool isNameless = name.empty() && (!hasColour || format == ".x" || format == ".raw");
    return !hasMap && isGrey &&
           (name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT" || name == "LWODefaultSurface" || isNameless);
}

void addMaterials(const aiScene& source, std::string_view format, SceneBuilder& builder) {
    TextureReader textures(source, builder);
    for (const aiMaterial* in : std::span(source.mMaterials, source.mNumMaterials)) {
        if (isInvented(*in, format)) {
            builder.addMaterial({});
            continue;
        }
        for (int type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; ++type)
            for (unsigned layer = 0; layer < in->GetTextureCount(aiTextureType(type)); ++layer)
                if (aiString name; in->GetTexture(aiTextureType(type), layer, &name) == AI_SUCCESS)
                    builder.sideFiles.note(name.C_Str(), builder.sideFiles.modelFolder());
        Material material{.name = propertyOf(*in, AI_MATKEY_NAME, aiString()).C_Str()};
        TextureUse& colourMap = material.texture(TextureSlot::BaseColour);
        colourMap = textures.use(*in, in->GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE
                                                                                     : aiTextureType_BASE_COLOR);
        material.texture(TextureSlot::Normal) = textures.use(*in, aiTextureType_NORMALS);
        material.texture(TextureSlot::Emission) = textures.use(*in, aiTextureType_EMISSIVE);
        // In these formats a map replaces the colour beside it.
        material.baseColour = {
            colourMap.image >= 0 ? glm::vec3(1) : classicColour(colourOf(*in, AI_MATKEY_COLOR_DIFFUSE, 0.8F)), 1};
        material.emission = material.texture(TextureSlot::Emission).image >= 0
                                ? glm::vec3(1)
                                : classicColour(colourOf(*in, AI_MATKEY_COLOR_EMISSIVE, 0));
        material.roughness = roughnessFromShininess(propertyOf(*in, AI_MATKEY_SHININESS, 0.0F),
                                                    colourOf(*in, AI_MATKEY_COLOR_SPECULAR, 0));
        material.metalness = propertyOf(*in, AI_MATKEY_METALLIC_FACTOR, 0.0F);
        setOpacity(material, propertyOf(*in, AI_MATKEY_OPACITY, 1.0F));
        builder.maskIfTransparent(builder.addMaterial(material));
    }
}

} // namespace oriel::assimp
