#include "core/base/text.h"
#include "core/import/formats/classic_material.h"
#include "core/import/formats/fbx/shaders.h"

#include <cmath>

namespace oriel::fbx {
namespace {

const Object* textureAt(const Shader& shader, std::initializer_list<std::string_view> properties) {
    for (const std::string_view property : properties)
        if (const auto found = std::ranges::find(shader.textures, property, &Link::property);
            found != shader.textures.end())
            return found->object;
    return nullptr;
}

/// Such as `DiffuseColor` times `DiffuseFactor`. Older programs write only the product, as `Diffuse`.
glm::vec3 factoredColour(const Object& material, const std::string& name, double usual) {
    const Setting product = material.ownSetting(name);
    if (material.ownSetting(name + "Color").values.empty() && !product.values.empty())
        return product.vector(glm::dvec3(usual));
    return material.vector(name + "Color", usual) * material.number(name + "Factor", 1);
}

/// Programs disagree on the colour and the factor, but those that write `Opacity` agree on that.
float opacityOf(const Object& material) {
    if (const Setting stated = material.ownSetting("Opacity"); !stated.values.empty())
        return float(stated.number(1));
    // Maya leaves out a black colour beside a factor of 1; others leave out the colour because the factor says it all.
    const double factor = material.number("TransparencyFactor", 0);
    const glm::dvec3 passed = material.ownSetting("TransparentColor").vector(glm::dvec3(factor < 1 ? 1 : 0)) * factor;
    return float(1 - (passed.r + passed.g + passed.b) / 3);
}

void readNumbers(const Object& source, Shading& shading, const Document& document) {
    // Blender's colours are linear.
    const auto colour = [&](const std::string& name, double usual) {
        const glm::vec3 stored = factoredColour(source, name, usual);
        return document.blenderVersion() ? glm::max(glm::vec3(0), stored) : classicColour(stored);
    };
    Material& material = shading.material;
    material.name = source.name;
    material.baseColour = {glm::min(glm::vec3(1), colour("Diffuse", 0.8)), 1};
    material.emission = colour("Emissive", 0);
    setOpacity(material, opacityOf(source));

    const double shininess = source.ownSetting("ShininessExponent")
                                 .number(source.ownSetting("Shininess").number(source.number("ShininessExponent", 0)));
    if (document.blenderVersion().value_or(0) > 2.795) { // From 2.80 on.
        material.roughness = float(1 - std::sqrt(std::min(std::max(0.0, shininess), 100.0)) / 10);
        material.metalness = float(std::min(std::max(0.0, source.number("ReflectionFactor", 0)), 1.0));
        material.normalScale = float(source.number("BumpFactor", 1));
        shading.emissionWeight = float(std::max(0.0, source.number("EmissiveFactor", 1)));
    } else {
        const bool isMatt = lowerCase(source["ShadingModel"].text()) == "lambert";
        material.roughness =
            roughnessFromShininess(float(shininess), isMatt ? glm::vec3(0) : factoredColour(source, "Specular", 0));
    }
}

} // namespace

Shading classicShading(const Shader& shader, const Document& document) {
    Shading shading;
    shading.material.roughness = roughnessFromShininess(0, glm::vec3(0));
    if (shader.material)
        readNumbers(*shader.material, shading, document);
    shading.colour = textureAt(shader, {"DiffuseColor", "Diffuse"});
    shading.opacity = textureAt(shader, {"TransparentColor", "TransparencyFactor", "Opacity"});
    shading.emission = textureAt(shader, {"EmissiveColor", "EmissiveFactor"});
    shading.normals = textureAt(shader, {"NormalMap", "Bump"});
    shading.mayHoldHeights = !textureAt(shader, {"NormalMap"});
    if (document.blenderVersion().value_or(0) > 2.795) {
        shading.metalness = textureAt(shader, {"ReflectionFactor"});
        shading.roughness = textureAt(shader, {"ShininessExponent", "Shininess"});
    }
    return shading;
}

} // namespace oriel::fbx
