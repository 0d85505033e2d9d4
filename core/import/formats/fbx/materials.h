#pragma once

#include "core/import/formats/fbx/shaders.h"
#include "core/import/formats/fbx/textures.h"

#include <map>

namespace oriel::fbx {

/// What some polygons are made of.
struct Covering {
    const Object* material = nullptr;
    /// By the material's property. In version 6 they go with polygons, not with materials.
    std::map<std::string, const Object*> textures = {};
    bool showsVertexColours = false; ///< Only set where there is no material.

    auto operator<=>(const Covering&) const = default;
};

struct Surface {
    uint32_t material = 0;
    /// The names of the UV sets that its textures know as 0 and 1. An empty name stands for a mesh's first.
    std::vector<std::string_view> uvSets;
};

/// Adds materials to the scene as they are first used.
class Materials {
public:
    explicit Materials(Reading& reading) : m_reading(reading), m_textures(reading) {}

    const Surface& surfaceOf(const Covering& covering);
    /// Call it after the last of those.
    void finish() { m_textures.finish(); }

private:
    Surface add(Shading shading);
    TextureUse placement(const Object& texture, const Shading& shading, Surface& surface);
    void nameUnusedTextures(const Shader& shader, const Shading& shading);

    Reading& m_reading;
    Textures m_textures;
    std::map<Covering, Surface> m_surfaces;
};

} // namespace oriel::fbx
