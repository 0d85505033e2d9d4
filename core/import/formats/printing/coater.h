#pragma once

#include "core/import/formats/printing/layers.h"
#include "core/import/formats/printing/property_groups.h"
#include "core/import/formats/printing/shell.h"
#include "core/import/formats/zip/archive.h"

namespace oriel::printing {

/// Turns the properties at a 3MF triangle's corners into what can be drawn, and adds the materials for that.
class Coater {
public:
    Coater(const zip::Archive& archive, SceneBuilder& builder);

    /// The indices must lie within the group.
    Coat coat(const PropertyGroup& group, glm::uvec3 indices);

private:
    /// The layers of one triangle.
    struct Stack {
        std::array<std::vector<Layer>, 3> corners;
        Texture* top = nullptr; ///< The uppermost texture that can be seen; these three are its own.
        size_t topLayer = 0;
        std::array<glm::vec2, 3> uvs{};
        glm::bvec2 leavesTop{false}; ///< Whether the triangle reaches past an edge at which it ends.
        bool isPlain = true;         ///< No other texture is seen, and it has no holes.
    };

    uint32_t baseMaterial(const PropertyGroup& group, uint32_t index);
    uint32_t textureMaterial(const Texture& texture);
    void decode(Texture& texture);
    Stack stackOf(const PropertyGroup& group, glm::uvec3 indices);
    Coat layered(const PropertyGroup& group, glm::uvec3 indices);
    std::optional<uint32_t> bakedMaterial(const Stack& stack);

    const zip::Archive& m_archive;
    SceneBuilder& m_builder;
    LazyMaterial m_coloured;
    std::map<std::pair<const PropertyGroup*, uint32_t>, uint32_t> m_bases;
    std::map<const Texture*, uint32_t> m_textured;
    std::map<std::string, uint32_t> m_baked; ///< By the bytes of all that went into the picture.
    size_t m_bakedPixels = 0;
};

} // namespace oriel::printing
