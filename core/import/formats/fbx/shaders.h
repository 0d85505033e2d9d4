#pragma once

#include "core/import/formats/fbx/reading.h"

namespace oriel::fbx {

/// A material, and the textures that are connected to its properties.
struct Shader {
    const Object* material = nullptr; ///< Null for a surface that has only textures, or nothing.
    std::vector<Link> textures;
};

/// A shader in Oriel's terms, with its textures not yet read. Any of them may be null.
struct Shading {
    Material material;
    const Object* colour = nullptr;
    const Object* opacity = nullptr;
    const Object* emission = nullptr;
    const Object* normals = nullptr;
    const Object* occlusion = nullptr;
    const Object* metalness = nullptr;
    const Object* roughness = nullptr;

    /// A map replaces the colour beside it, but not these weights.
    float colourWeight = 1;
    float emissionWeight = 1;
    bool isGlossiness = false;    ///< The roughness map is white where the surface is smooth.
    bool mayHoldHeights = false;  ///< The map of normals came from a slot for bump maps.
    bool statesAlphaMode = false; ///< Then no texture changes it.
    glm::vec2 uvScale{1};         ///< For all textures, before their own transforms; v runs upward.
    glm::vec2 uvOffset{0};
    std::set<const Object*> unwanted = {}; ///< Textures that the shader has switched off.
};

/// Lambert and Phong, as all programs write them, and Blender's Principled shader, which it writes in their slots.
Shading classicShading(const Shader& shader, const Document& document);

/// Replaces what the classic properties gave, if the shader is one of Maya's or 3ds Max's physically based ones.
/// Returns whether it is.
bool applyPhysicalShader(const Shader& shader, Shading& shading, Reading& reading);

} // namespace oriel::fbx
