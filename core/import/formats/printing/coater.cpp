#include "core/import/formats/printing/coater.h"

#include "core/import/formats/classic_material.h"
#include "core/import/formats/vertex_colours.h"
#include "core/import/images.h"

namespace oriel::printing {
namespace {

/// A longer list of materials is a palette, and would make a mesh of every few triangles.
constexpr size_t mostNamedMaterials = 256;
constexpr size_t mostBakedPictures = 256;
constexpr size_t mostBakedPixels = size_t(8192) * 8192;
constexpr const char* simplified = "some of its layered colours and textures are simplified";

/// What `valueAt` gives for each corner.
template <class ValueAt>
auto atCorners(ValueAt valueAt) {
    return std::array{valueAt(0), valueAt(1), valueAt(2)};
}

glm::u8vec4 opaqueBytes(glm::vec3 linear) {
    return packedColour({linear, 1});
}

glm::bvec2 leavesUnitSquare(const std::array<glm::vec2, 3>& uvs) {
    const glm::vec2 reach =
        glm::max(glm::max(glm::abs(uvs[0] - 0.5F), glm::abs(uvs[1] - 0.5F)), glm::abs(uvs[2] - 0.5F));
    return glm::greaterThan(reach, glm::vec2(0.501F));
}

Material materialWith(const Texture& texture, int image) {
    Material material{.baseColour = glm::vec4(1), .name = std::filesystem::path(texture.path).filename().string()};
    material.texture(TextureSlot::BaseColour) = texture.use;
    material.texture(TextureSlot::BaseColour).image = image;
    return material;
}

} // namespace

Coater::Coater(const zip::Archive& archive, SceneBuilder& builder)
    : m_archive(archive), m_builder(builder), m_coloured(whiteMaterial("Colours")) {}

Coat Coater::coat(const PropertyGroup& group, glm::uvec3 indices) {
    if (group.kind == PropertyGroup::Kind::Layers)
        return layered(group, indices);
    if (group.kind == PropertyGroup::Kind::Texture) {
        const auto uvs = atCorners([&](int corner) { return group.uvs[indices[corner]]; });
        if (glm::any(group.texture->isCut && leavesUnitSquare(uvs)))
            m_builder.warn("texture " + inQuotes(group.texture->path) + " should end at its edges, but runs on");
        return {.material = textureMaterial(*group.texture), .uvs = uvs};
    }
    if (group.kind == PropertyGroup::Kind::Materials && indices == glm::uvec3(indices.x) &&
        group.count <= mostNamedMaterials)
        return {baseMaterial(group, indices.x)};
    return {m_coloured.indexIn(m_builder),
            atCorners([&](int corner) { return opaqueBytes(group.colours[indices[corner]]); })};
}

uint32_t Coater::baseMaterial(const PropertyGroup& group, uint32_t index) {
    const auto [place, isNew] = m_bases.try_emplace({&group, index});
    if (!isNew)
        return place->second;
    Material material{.baseColour = group.colours[index], .name = group.names[index]};
    // Nothing that is printed is invisible: 0 comes from writers that leave the opacity unset.
    setOpacity(material, material.baseColour.a > 0 ? material.baseColour.a : 1);
    return place->second = m_builder.addMaterial(material);
}

uint32_t Coater::textureMaterial(const Texture& texture) {
    const auto [place, isNew] = m_textured.try_emplace(&texture);
    if (!isNew)
        return place->second;
    int image = -1;
    try {
        image = texture.decoded && !texture.decoded->pixels.empty()
                    ? m_builder.addImage(*texture.decoded)
                    : m_builder.addImageBytes(texture.path, Bytes(m_archive.read(texture.path)));
    } catch (const Error& error) {
        m_builder.warn("texture " + inQuotes(texture.path) + " cannot be used: " + error.what());
    }
    return place->second = m_builder.addMaterial(materialWith(texture, image));
}

void Coater::decode(Texture& texture) {
    if (texture.decoded)
        return;
    try {
        texture.decoded = decodeImage(m_archive.read(texture.path));
        texture.isOpaque = !hasTransparency(*texture.decoded);
    } catch (const Error& error) {
        texture.decoded.emplace();
        m_builder.warn("texture " + inQuotes(texture.path) + " cannot be used: " + error.what());
    }
}

Coater::Stack Coater::stackOf(const PropertyGroup& group, glm::uvec3 indices) {
    Stack stack;
    for (std::vector<Layer>& layers : stack.corners)
        layers.resize(group.layers.size());
    bool isCovered = false;
    for (size_t level = group.layers.size(); level-- > 0;) {
        const PropertyGroup& source = *group.layers[level];
        const auto index = [&](int corner) {
            return group.layerIndices[indices[corner] * group.layers.size() + level];
        };
        // A texture that is left out must change nothing. Directly on a material, even multiplying covers.
        const bool covers =
            !group.multiplies[level] || (level == 1 && group.layers[0]->kind == PropertyGroup::Kind::Materials);
        Layer layer{{1, 1, 1, covers ? 0 : 1}, nullptr, !covers, source.kind == PropertyGroup::Kind::Materials};
        if (source.texture && !isCovered) {
            Texture& texture = *source.texture;
            decode(texture);
            const auto uvs = atCorners([&](int corner) { return source.uvs[index(corner)]; });
            if (stack.top && uvs != stack.uvs) {
                m_builder.warn(simplified); // One picture cannot hold textures that lie differently.
            } else if (!texture.decoded->pixels.empty()) {
                const glm::bvec2 leaves = texture.isCut && leavesUnitSquare(uvs);
                const bool isOpaque = level == 0 || (texture.isOpaque && !glm::any(leaves));
                layer.texture = &*texture.decoded;
                isCovered = covers && isOpaque;
                stack.isPlain = isOpaque && !stack.top;
                if (!stack.top) {
                    stack.top = &texture;
                    stack.topLayer = level;
                    stack.uvs = uvs;
                    stack.leavesTop = leaves;
                }
            }
        }
        for (int corner = 0; corner < 3; ++corner) {
            if (!source.texture && !isCovered)
                layer.colour = source.colours[index(corner)];
            stack.corners[size_t(corner)][level] = layer;
        }
    }
    return stack;
}

Coat Coater::layered(const PropertyGroup& group, glm::uvec3 indices) {
    Stack stack = stackOf(group, indices);
    const auto colours = [&] {
        return atCorners([&](int corner) { return opaqueBytes(blended(stack.corners[size_t(corner)])); });
    };
    if (!stack.top)
        return {m_coloured.indexIn(m_builder), colours()};
    const auto coloursWithTexel = [&](float grey) {
        for (std::vector<Layer>& layers : stack.corners)
            layers[stack.topLayer].colour = {grey, grey, grey, 1};
        return colours();
    };
    // The result is a + b × texel. Where a is black, b can be the corners' colours, and nothing needs baking.
    const auto isBlack = [](glm::u8vec4 colour) { return glm::u8vec3(colour) == glm::u8vec3(0); };
    const bool isProduct = stack.isPlain && std::ranges::all_of(coloursWithTexel(0), isBlack);
    const auto tints = coloursWithTexel(1);
    if (!isProduct) {
        if (const auto material = bakedMaterial(stack))
            return {.material = *material, .uvs = stack.uvs};
        m_builder.warn(simplified);
    }
    return {textureMaterial(*stack.top), tints, stack.uvs};
}

/// Nothing once too much has been baked.
std::optional<uint32_t> Coater::bakedMaterial(const Stack& stack) {
    std::string key;
    const auto addToKey = [&](const auto& value) { key.append(reinterpret_cast<const char*>(&value), sizeof value); };
    addToKey(stack.leavesTop);
    std::vector<Layer> layers = stack.corners[0];
    glm::ivec2 size(1);
    for (size_t level = 0; level < layers.size(); ++level) {
        Layer& layer = layers[level];
        if (layer.colour != stack.corners[1][level].colour || layer.colour != stack.corners[2][level].colour) {
            layer.colour = (layer.colour + stack.corners[1][level].colour + stack.corners[2][level].colour) / 3.0F;
            m_builder.warn(simplified);
        }
        if (layer.texture)
            size = glm::max(size, layer.texture->size);
        addToKey(layer.colour);
        addToKey(reinterpret_cast<uintptr_t>(layer.texture));
        addToKey(glm::bvec2(layer.multiplies, layer.isMaterial));
    }
    if (const auto known = m_baked.find(key); known != m_baked.end())
        return known->second;
    if (m_baked.size() >= mostBakedPictures || m_bakedPixels >= mostBakedPixels)
        return std::nullopt;

    const glm::ivec2 border(stack.leavesTop);
    const glm::vec2 whole = size + 2 * border;
    m_bakedPixels += size_t(size.x) * size_t(size.y);
    Material material = materialWith(*stack.top, m_builder.addImage(baked(layers, size, border)));
    material.texture(TextureSlot::BaseColour).transform = {
        {float(size.x) / whole.x, 0}, {0, float(size.y) / whole.y}, glm::vec2(border) / whole};
    return m_baked[key] = m_builder.addMaterial(material);
}

} // namespace oriel::printing
