#pragma once

#include "core/import/formats/printing/xml.h"
#include "core/import/scene_builder.h"

namespace oriel::printing {

/// A 3MF <texture2d>.
struct Texture {
    std::string path;
    TextureUse use;          ///< But for its image.
    glm::bvec2 isCut{false}; ///< Along u and v: whether there is nothing beyond its edges.
    // Filled in when it is first needed as a layer; no pixels if it cannot be decoded.
    std::optional<Image> decoded = {};
    bool isOpaque = true;
};

/// A list of properties that 3MF triangles refer to by index.
struct PropertyGroup {
    enum class Kind { Materials, Colours, Texture, Layers };

    Kind kind = Kind::Colours;
    size_t count = 0;
    std::vector<glm::vec4> colours; ///< Of materials and colours: linear, with straight alpha.
    Texts names;                    ///< Of materials.
    Texture* texture = nullptr;
    std::vector<glm::vec2> uvs;
    std::vector<const PropertyGroup*> layers; ///< Lowest first.
    std::vector<bool> multiplies;             ///< For each layer.
    std::vector<uint32_t> layerIndices;       ///< For each property, one into each layer.
};

/// The property groups of one model part, which refer to each other and so cannot be copied.
class PropertyGroups {
public:
    PropertyGroups() = default;
    PropertyGroups(const PropertyGroups&) = delete;
    PropertyGroups& operator=(const PropertyGroups&) = delete;

    /// Throws Error.
    void read(Xml resources, SceneBuilder& builder);
    /// Null if there is none.
    const PropertyGroup* find(unsigned id) const;

private:
    std::optional<PropertyGroup> groupOf(Xml resource);
    std::optional<PropertyGroup> compositesOf(Xml resource) const;
    std::optional<PropertyGroup> layersOf(Xml resource) const;

    std::map<unsigned, Texture> m_textures;
    std::map<unsigned, PropertyGroup> m_groups;
};

} // namespace oriel::printing
