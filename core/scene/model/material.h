#pragma once

#include "core/scene/model/array.h"

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <array>
#include <string>

namespace oriel {

struct Image {
    glm::ivec2 size{0};
    Array<glm::u8vec4> pixels; ///< Top row first, straight alpha.
};

enum class Wrap { Repeat, Clamp, Mirror };

/// How a texture is filtered where many of its texels fall in a pixel.
enum class Minification { Mipmaps, Linear, Nearest };

struct TextureUse {
    int image = -1; ///< Into the scene's images; negative for none.
    int uvSet = 0;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool smooth = true; ///< False keeps magnified texels square.
    glm::mat3x2 transform{1};
    Minification minification = Minification::Mipmaps;
};

/// Channels are glTF's. A texture multiplies the material's number or colour of the same name.
enum class TextureSlot {
    BaseColour,
    MetalRoughness, ///< Metalness in blue, roughness in green.
    Normal,
    Occlusion, ///< In red.
    Emission,
    Glossiness,         ///< In alpha. It multiplies one minus the roughness.
    Transmission,       ///< In red.
    Thickness,          ///< In green.
    SpecularColour,     ///< sRGB.
    Specular,           ///< In alpha.
    Clearcoat,          ///< In red.
    ClearcoatRoughness, ///< In green.
    ClearcoatNormal,
    SheenColour,    ///< sRGB.
    SheenRoughness, ///< In alpha.
};
constexpr size_t textureSlotCount = size_t(TextureSlot::SheenRoughness) + 1;

enum class AlphaMode { Opaque, Mask, Blend };

/// glTF's metallic-roughness model. Colours are linear.
struct Material {
    glm::vec4 baseColour{0.6F, 0.6F, 0.6F, 1};
    glm::vec3 emission{0};
    float metalness = 0;
    float roughness = 0.55F;
    float normalScale = 1;
    float occlusionStrength = 1;
    float clearcoat = 0;
    float clearcoatRoughness = 0;
    float transmission = 0;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = true;
    bool unlit = false;
    std::array<TextureUse, textureSlotCount> textures;
    std::string name = {}; ///< In a scene that was read from a file, no two are alike and none is empty.
    float clearcoatNormalScale = 1;
    /// The index of refraction. 0 stands for infinity, at which `specularColour` is the reflectance itself.
    float ior = 1.5F;
    float specular = 1;          ///< Scales all that a non-metal reflects.
    glm::vec3 specularColour{1}; ///< Tints what a non-metal reflects head-on.
    glm::vec3 sheenColour{0};
    float sheenRoughness = 0;
    float thickness = 0; ///< Of the body that transmitted light crosses, in the mesh's space; 0 is a thin wall.
    glm::vec3 attenuationColour{1}; ///< What is left of white light after `attenuationDistance` within that body.
    float attenuationDistance = 0;  ///< In the scene's units; 0 if nothing is absorbed.

    TextureUse& texture(TextureSlot slot) { return textures[size_t(slot)]; }
    const TextureUse& texture(TextureSlot slot) const { return textures[size_t(slot)]; }
    bool isSeeThrough() const { return alphaMode == AlphaMode::Blend || transmission > 0; }
    bool hasSheen() const { return sheenColour != glm::vec3(0); }
    bool absorbs() const { return thickness > 0 && attenuationDistance > 0; }
};

} // namespace oriel
