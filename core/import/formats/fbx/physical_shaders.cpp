#include "core/base/text.h"
#include "core/import/formats/classic_material.h"
#include "core/import/formats/fbx/shaders.h"

#include <map>

// Maya's Standard Surface, Arnold's, Stingray and OpenPBR, and 3ds Max's Physical, PBR, glTF and OpenPBR materials all
// describe much the same surface. Each quantity has a few names among them, and no name has two meanings, so they
// need not be told apart.

namespace oriel::fbx {
namespace {

/// "3dsMax|Parameters|base_color", "Maya|baseColor" and "Maya|TEX_base_color" all become "basecolor".
/// Empty for the properties that all programs share.
std::string parameterName(std::string_view property) {
    if (!property.starts_with("Maya|") && !property.starts_with("3dsMax|"))
        return {};
    property.remove_prefix(property.rfind('|') + 1);
    property.remove_prefix(property.starts_with("TEX_") ? 4 : 0);
    return replaced(lowerCase(property), "_", "");
}

/// Each look-up takes the first of its names that the shader has.
class Parameters {
public:
    using Names = std::initializer_list<std::string>;

    explicit Parameters(const Shader& shader) {
        for (const Setting& setting : shader.material->ownSettings())
            if (!setting.values.empty())
                m_settings.try_emplace(parameterName(setting.name), setting);
        for (const auto& [texture, property] : shader.textures)
            m_textures.try_emplace(parameterName(property), texture);
    }

    bool has(const std::string& name) const { return m_settings.contains(name); }
    bool hasMap(const std::string& name) const {
        return m_textures.contains(name) || m_textures.contains(name + "map");
    }
    bool isOn(const std::string& name, bool usual) const { return number({name}, usual ? 1 : 0) != 0; }

    float number(Names names, float usual) const {
        const auto value = float(find(names).number(usual));
        return std::isfinite(value) ? value : usual;
    }
    float share(Names names, float usual) const { return std::clamp(number(names, usual), 0.0F, 1.0F); }
    /// Linear.
    glm::vec3 colour(Names names, glm::vec3 usual) const { return glm::max(glm::vec3(0), vector(names, usual)); }
    glm::vec3 vector(Names names, glm::vec3 usual) const { return find(names).vector(usual); }

    /// Puts the map into `slot`, and leaves that alone if there is none. Returns the name that had it.
    std::string map(Names names, const Object*& slot, Shading& shading) const {
        for (const std::string& name : names)
            for (const std::string& key : {name, name + "map"})
                if (const auto found = m_textures.find(key); found != m_textures.end()) {
                    const bool isWanted = isOn(name + "mapon", true) && isOn("use" + name + "map", true);
                    if (!isWanted)
                        shading.unwanted.insert({slot, found->second});
                    slot = isWanted ? found->second : nullptr;
                    return name;
                }
        return {};
    }

private:
    Setting find(Names names) const {
        for (const std::string& name : names)
            if (const auto found = m_settings.find(name); found != m_settings.end())
                return found->second;
        return {};
    }

    std::map<std::string, Setting> m_settings;
    std::map<std::string, const Object*> m_textures;
};

float brightest(glm::vec3 colour) {
    return std::max({colour.r, colour.g, colour.b});
}

void readBase(const Parameters& in, Shading& shading) {
    Material& material = shading.material;
    shading.colourWeight = in.share({"base", "baseweight"}, 1);
    glm::vec3 colour = shading.colourWeight * in.colour({"basecolor"}, material.baseColour);
    in.map({"basecolor", "color"}, shading.colour, shading);

    shading.isGlossiness = in.isOn("roughnessinv", false) ||
                           in.number({"useglossiness"}, in.has("glossiness") ? 1 : 0) == 1; // 2 means roughness.
    const float roughness = in.share({"specularroughness", "roughness", "glossiness"}, 0.5F);
    material.roughness = shading.isGlossiness ? 1 - roughness : roughness;
    in.map({"specularroughness", "roughness", "glossiness"}, shading.roughness, shading);
    material.metalness = in.share({"metalness", "basemetalness", "metallic"}, 0);
    in.map({"metalness", "basemetalness", "metallic"}, shading.metalness, shading);
    if (const glm::vec3 specular = in.colour({"specular"}, glm::vec3(0));
        in.has("glossiness") && !shading.colour && brightest(specular) > std::max(brightest(colour), 0.2F)) {
        // A specular-glossiness material that reflects more than it scatters is a metal.
        material.metalness = 1;
        colour = specular;
    }

    // Oriel has one colour for light that is scattered at the surface, scattered below it, or passed through.
    colour = glm::mix(colour, in.colour({"subsurfacecolor", "ssscolor"}, colour),
                      (1 - material.metalness) * in.share({"subsurface", "subsurfaceweight", "scattering"}, 0));
    if (in.isOn("enabletransmission", true))
        material.transmission = in.share({"transmission", "transmissionweight", "transparency"}, 0);
    colour = glm::mix(colour, in.colour({"transmissioncolor", "transcolor"}, colour),
                      (1 - material.metalness) * material.transmission);
    material.baseColour = {glm::min(glm::vec3(1), colour), 1};
}

void readEmission(const Parameters& in, Shading& shading) {
    constexpr float whiteNits = 1000; // OpenPBR gives a luminance.
    shading.emissionWeight = std::max(0.0F, in.number({"emission", "emissionweight", "emissiveintensity"}, 1) *
                                                in.number({"emissionluminance"}, whiteNits) / whiteNits);
    shading.material.emission =
        shading.emissionWeight * in.colour({"emissioncolor", "emitcolor", "emissive"}, glm::vec3(0));
    in.map({"emissioncolor", "emitcolor", "emissive", "emission"}, shading.emission, shading);
}

void readOpacity(const Parameters& in, Shading& shading) {
    Material& material = shading.material;
    const glm::vec3 opacity = in.colour({"opacity", "geometryopacity"}, glm::vec3(1));
    setOpacity(material, (opacity.r + opacity.g + opacity.b) / 3);
    in.map({"opacity", "geometryopacity", "cutout", "alpha"}, shading.opacity, shading);
    if (!shading.opacity && in.isOn("useopacitymap", false)) // Stingray's is the colour map's alpha.
        shading.opacity = shading.colour;
    if (!in.has("alphamode"))
        return;
    const float mode = in.number({"alphamode"}, 1); // 3ds Max counts glTF's modes from 1.
    material.alphaMode = mode == 3 ? AlphaMode::Blend : (mode == 2 ? AlphaMode::Mask : AlphaMode::Opaque);
    material.alphaCutoff = in.share({"alphacutoff"}, 0.5F);
    shading.statesAlphaMode = true;
    if (material.alphaMode == AlphaMode::Opaque)
        shading.unwanted.insert(std::exchange(shading.opacity, nullptr));
}

void readFinish(const Parameters& in, Shading& shading) {
    Material& material = shading.material;
    if (const std::string name =
            in.map({"normal", "norm", "normalcamera", "geometrynormal", "bump"}, shading.normals, shading);
        !name.empty())
        shading.mayHoldHeights = name != "normal" && name != "norm";
    material.normalScale = in.number({"bumpmapamt", "normal"}, 1);
    in.map({"ao", "ambientocclusion"}, shading.occlusion, shading);
    material.occlusionStrength = in.share({"ambientocclusion"}, 1);
    if (in.isOn("enableclearcoat", true))
        material.clearcoat = in.share({"coat", "coatweight", "coating", "clearcoat"}, 0);
    const float coatRoughness = in.share({"coatroughness", "clearcoatroughness"}, 0);
    material.clearcoatRoughness = in.isOn("coatroughnessinv", false) ? 1 - coatRoughness : coatRoughness;
    material.unlit = in.isOn("unlit", false);
    material.doubleSided = in.isOn("doublesided", true);
    shading.uvScale = in.vector({"uvscale"}, glm::vec3(1));
    shading.uvOffset = in.vector({"uvoffset"}, glm::vec3(0));
}

} // namespace

bool applyPhysicalShader(const Shader& shader, Shading& shading, Reading& reading) {
    if (!shader.material)
        return false;
    const Parameters in(shader);
    if (!in.has("basecolor") && !in.hasMap("basecolor") && !in.has("usecolormap")) {
        // Other programs' shaders may still have a colour map under a plain name.
        if (!shading.colour)
            in.map({"color", "diffuse", "diffusecolor", "texmapdiffuse"}, shading.colour, shading);
        return false;
    }
    readBase(in, shading);
    readEmission(in, shading);
    readOpacity(in, shading);
    readFinish(in, shading);
    if (in.number({"sheen", "fuzzweight", "enablesheen"}, 0) > 0)
        reading.leftOut.insert("sheen");
    if (in.number({"thinfilmweight", "thinfilm", "thinfilmthickness"}, 0) > 0)
        reading.leftOut.insert("thin films");
    if (shading.material.clearcoat > 0 && in.colour({"coatcolor"}, glm::vec3(1)) != glm::vec3(1))
        reading.leftOut.insert("the colours of coats");
    return true;
}

} // namespace oriel::fbx
