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

/// Channels are glTF's: roughness in green, metalness in blue, occlusion in red.
enum class TextureSlot { BaseColour, MetalRoughness, Normal, Occlusion, Emission };
constexpr size_t textureSlotCount = 5;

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

    TextureUse& texture(TextureSlot slot) { return textures[size_t(slot)]; }
    const TextureUse& texture(TextureSlot slot) const { return textures[size_t(slot)]; }
    bool isSeeThrough() const { return alphaMode == AlphaMode::Blend || transmission > 0; }
};

} // namespace oriel
