#pragma once

#include "core/import/formats/printing/shell.h"
#include "core/import/formats/printing/xml.h"

namespace oriel::printing {

/// The text of an AMF element's <metadata> of this type, in any letter case.
std::string metadataOf(Xml element, std::string_view type);

/// The colours, materials and textures of an AMF file. What cannot be shown becomes a warning.
class AmfLooks {
public:
    /// A material's name and colour, either of which may be missing.
    struct Paint {
        std::string name;
        std::optional<glm::u8vec4> colour; ///< sRGB.
    };

    AmfLooks(Xml root, SceneBuilder& builder);

    /// That of the element's own <color>.
    std::optional<glm::u8vec4> colourOf(Xml element);
    /// A volume's colour goes before its object's, and that before its material's.
    Paint paintOf(Xml volume, Xml object);
    uint32_t material(const Paint& paint);
    /// For triangles whose corners have colours.
    uint32_t colouredMaterial() { return m_coloured.indexIn(m_builder); }
    /// Nothing unless the triangle has a texture that can be shown.
    std::optional<Coat> texturedCoat(Xml triangle);

private:
    using ChannelIds = std::array<std::string, 3>; ///< The textures for red, green and blue.

    std::optional<glm::u8vec4> materialColour(const std::string& id, size_t depth);
    Material textured(const ChannelIds& ids);

    SceneBuilder& m_builder;
    LazyMaterial m_coloured;
    std::map<std::string, Xml> m_materials;
    std::map<std::string, Xml> m_textures;
    std::map<std::string, std::optional<glm::u8vec4>> m_materialColours;
    std::map<std::pair<std::string, uint32_t>, uint32_t> m_painted; ///< By name and the bits of the colour.
    std::map<ChannelIds, std::optional<uint32_t>> m_textured;
};

} // namespace oriel::printing
