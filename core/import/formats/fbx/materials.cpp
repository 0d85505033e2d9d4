#include "core/import/formats/fbx/materials.h"

#include "core/base/text.h"

namespace oriel::fbx {
namespace {

constexpr std::array mapsOfShading = {&Shading::colour,    &Shading::opacity,   &Shading::emission, &Shading::normals,
                                      &Shading::occlusion, &Shading::metalness, &Shading::roughness};

Shader shaderOf(const Covering& covering) {
    Shader shader{covering.material, {}};
    for (const auto& [property, texture] : covering.textures)
        shader.textures.push_back({texture, property});
    if (covering.material)
        for (const auto& [source, property] : covering.material->sources)
            if (source->type == "Texture" || source->type == "LayeredTexture")
                shader.textures.push_back({source, property.empty() ? "DiffuseColor" : property});
    return shader;
}

bool liesAlike(const TextureUse& one, const TextureUse& other) {
    return one.uvSet == other.uvSet && one.transform == other.transform;
}

} // namespace

const Surface& Materials::surfaceOf(const Covering& covering) {
    if (const auto known = m_surfaces.find(covering); known != m_surfaces.end())
        return known->second;
    const Shader shader = shaderOf(covering);
    Shading shading = classicShading(shader, m_reading.document);
    const bool isPhysical = applyPhysicalShader(shader, shading, m_reading);
    if (const Object* source = covering.material; source && !isPhysical && !shading.colour &&
                                                  lowerCase((*source)["ShadingModel"].text()) == "unknown" &&
                                                  source->ownSetting("DiffuseColor").values.empty())
        m_reading.leftOut.insert("the colours of shaders that Oriel does not know");
    if (covering.showsVertexColours)
        shading.material.baseColour = glm::vec4(1);
    nameUnusedTextures(shader, shading);
    return m_surfaces[covering] = add(std::move(shading));
}

void Materials::nameUnusedTextures(const Shader& shader, const Shading& shading) {
    for (const Link& link : shader.textures) {
        const bool isUsed = std::ranges::any_of(mapsOfShading, [&](auto map) { return shading.*map == link.object; });
        // Stingray lists the lighting of Maya's viewport among its textures.
        const bool isLighting = link.property.ends_with("_cube") || link.property.ends_with("brdf_lut");
        if (!isUsed && !isLighting && !shading.unwanted.contains(link.object) && m_textures.withPicture(link.object))
            m_reading.leftOut.insert("textures on " + inQuotes(link.property.substr(link.property.rfind('|') + 1)));
    }
}

TextureUse Materials::placement(const Object& texture, const Shading& shading, Surface& surface) {
    TextureUse use = Textures::placement(texture);
    const glm::vec2 scale = shading.uvScale;
    use.transform = use.transform * glm::mat3({scale.x, 0, 0}, {0, scale.y, 0},
                                              {shading.uvOffset.x, 1 - scale.y - shading.uvOffset.y, 1});
    std::string_view name = texture.setting("UVSet").text();
    name = name == "default" ? "" : name;
    const auto set = size_t(std::ranges::find(surface.uvSets, name) - surface.uvSets.begin());
    if (set > 1)
        m_reading.leftOut.insert("a material's UV sets after its second");
    else if (set == surface.uvSets.size())
        surface.uvSets.push_back(name);
    use.uvSet = set == 1 ? 1 : 0;
    return use;
}

Surface Materials::add(Shading shading) {
    for (const auto map : mapsOfShading)
        shading.*map = m_textures.withPicture(shading.*map);
    Surface surface;
    Material& material = shading.material;
    const auto fill = [&](TextureSlot slot, const Object* texture) {
        if (texture) {
            material.texture(slot) = placement(*texture, shading, surface);
            material.texture(slot).image = m_textures.image(*texture);
        }
        return material.texture(slot).image >= 0;
    };
    // Two maps that become one picture can lie in only one way.
    const auto share = [&](TextureSlot slot, const Object* texture, bool isTaken) {
        const TextureUse use = placement(*texture, shading, surface);
        if (!isTaken)
            material.texture(slot) = use;
        else if (!liesAlike(use, material.texture(slot)))
            m_reading.leftOut.insert("the own placement of opacity and metalness maps");
    };

    const bool hasColourMap = fill(TextureSlot::BaseColour, shading.colour);
    if (hasColourMap)
        material.baseColour = {glm::vec3(shading.colourWeight), material.baseColour.a};
    if (fill(TextureSlot::Emission, shading.emission))
        material.emission = glm::vec3(shading.emissionWeight);
    const bool hasNormalMap = fill(TextureSlot::Normal, shading.normals);
    fill(TextureSlot::Occlusion, shading.occlusion);
    if (shading.roughness)
        share(TextureSlot::MetalRoughness, shading.roughness, false);
    if (shading.metalness)
        share(TextureSlot::MetalRoughness, shading.metalness, shading.roughness != nullptr);

    const int opacityImage = shading.opacity ? m_textures.image(*shading.opacity) : -1;
    if (opacityImage >= 0)
        share(TextureSlot::BaseColour, shading.opacity, hasColourMap);
    if (shading.opacity && !shading.statesAlphaMode) { // The number beside the map means nothing, and is often 0.
        material.baseColour.a = 1;
        material.alphaMode = AlphaMode::Opaque;
    }

    SceneBuilder& builder = m_reading.builder;
    surface.material = builder.addMaterial(material);
    if (hasNormalMap && shading.mayHoldHeights)
        builder.doubtNormalMap(surface.material);
    if (shading.metalness || shading.roughness)
        m_textures.mergeInto(surface.material, {shading.metalness, shading.roughness, shading.isGlossiness});
    // Where the colour's own picture is the opacity map, its alpha is meant, even if it has none.
    if (opacityImage >= 0 && opacityImage != material.texture(TextureSlot::BaseColour).image)
        builder.setOpacityImage(surface.material, opacityImage);
    else if (opacityImage >= 0 && !shading.statesAlphaMode)
        m_textures.blendIfTranslucent(surface.material, *shading.opacity);
    else if (!shading.statesAlphaMode)
        builder.maskIfTransparent(surface.material);
    return surface;
}

} // namespace oriel::fbx
