#include "core/import/formats/printing/amf_looks.h"

#include "core/base/colour.h"
#include "core/import/formats/vertex_colours.h"
#include "core/import/limits.h"

#include <glib.h>

#include <bit>

namespace oriel::printing {
namespace {

constexpr const char* formulasLeftOut = "its colours that are given by formulas were left out";
/// The standard's <a> is transparency, and most programs write opacity; so either 0 or 1 may mean solid.
constexpr const char* alphaLeftOut = "its colours are shown opaque, as programs disagree on what AMF's alpha means";

/// One channel of a picture, top row first.
struct GreyTexture {
    glm::ivec2 size{1};
    std::string texels = std::string(1, '\0');
};

/// Throws Error.
GreyTexture greyTextureOf(Xml texture) {
    const size_t width = texture.attribute("width").as_uint();
    const size_t height = texture.attribute("height").as_uint(1);
    limits::check(std::max(width, height), limits::textureSide, "pixels along a side");
    if (texture.attribute("depth").as_uint(1) > 1)
        throw Error("it has three dimensions");
    std::string texels = texture.child_value();
    gsize length = 0;
    if (texels.size() > 1)
        g_base64_decode_inplace(texels.data(), &length);
    if (length == 0 || length != width * height)
        throw Error("it does not have one byte for each pixel");
    texels.resize(length);
    return {glm::ivec2(width, height), std::move(texels)};
}

} // namespace

std::string metadataOf(Xml element, std::string_view type) {
    for (const Xml entry : element.children("metadata"))
        if (lowerCase(entry.attribute("type").value()) == type)
            return std::string(trimmed(entry.child_value()));
    return {};
}

AmfLooks::AmfLooks(Xml root, SceneBuilder& builder) : m_builder(builder), m_coloured(whiteMaterial("Colours")) {
    for (const Xml material : root.children("material"))
        m_materials[material.attribute("id").value()] = material;
    for (const Xml texture : root.children("texture"))
        m_textures[texture.attribute("id").value()] = texture;
}

std::optional<glm::u8vec4> AmfLooks::colourOf(Xml element) {
    const Xml colour = element.child("color") ? element.child("color") : element.child("colour");
    if (!colour)
        return std::nullopt;
    const auto channel = [&](const char* name) {
        return colour.child(name) ? parseNumber(colour.child_value(name)) : 0.0;
    };
    const std::array channels = {channel("r"), channel("g"), channel("b")};
    if (!channels[0] || !channels[1] || !channels[2]) {
        m_builder.warn(formulasLeftOut);
        return std::nullopt;
    }
    if (const double alpha = channel("a").value_or(0.5); alpha > 0 && alpha < 1)
        m_builder.warn(alphaLeftOut);
    const glm::vec3 rgb(*channels[0], *channels[1], *channels[2]);
    return colourBytes({rgb / (std::max({rgb.r, rgb.g, rgb.b}) > 2 ? 255.0F : 1.0F), 1});
}

/// A material with no colour of its own has that of the mixture that it is made of.
std::optional<glm::u8vec4> AmfLooks::materialColour(const std::string& id, size_t depth) {
    limits::check(depth, limits::nesting, "or more levels of composite materials");
    const auto [known, isNew] = m_materialColours.try_emplace(id);
    const auto material = m_materials.find(id);
    if (!isNew || material == m_materials.end())
        return known->second;
    if (const auto own = colourOf(material->second))
        return known->second = own;
    glm::dvec4 sum(0);
    for (const Xml part : material->second.children("composite")) {
        const auto colour = materialColour(part.attribute("materialid").value(), depth + 1);
        const auto share = parseNumber(part.child_value());
        if (colour && !share)
            m_builder.warn("its graded materials are shown as even mixtures");
        if (colour)
            sum += std::max(share.value_or(1), 0.0) * glm::dvec4(linearFromSrgb(glm::vec3(*colour) / 255.0F), 1);
    }
    if (sum.a > 0 && std::isfinite(sum.a))
        known->second = packedColour(sum / sum.a);
    return known->second;
}

AmfLooks::Paint AmfLooks::paintOf(Xml volume, Xml object) {
    const std::string id = volume.attribute("materialid").as_string(object.attribute("materialid").value());
    Paint paint;
    for (const Xml element : {volume, object})
        paint.colour = paint.colour ? paint.colour : colourOf(element);
    if (const auto material = m_materials.find(id); material != m_materials.end()) {
        paint.name = metadataOf(material->second, "name");
        paint.name = paint.name.empty() ? "Material " + id : paint.name;
        paint.colour = paint.colour ? paint.colour : materialColour(id, 1);
    }
    return paint;
}

uint32_t AmfLooks::material(const Paint& paint) {
    const auto [place, isNew] =
        m_painted.try_emplace({paint.name, std::bit_cast<uint32_t>(paint.colour.value_or(glm::u8vec4(0)))});
    if (!isNew)
        return place->second;
    Material material{.name = paint.name};
    if (paint.colour)
        material.baseColour = {Colour{glm::u8vec3(*paint.colour)}.linear(), 1};
    return place->second = m_builder.addMaterial(material);
}

/// Throws Error.
Material AmfLooks::textured(const ChannelIds& ids) {
    Material material = whiteMaterial({});
    TextureUse& use = material.texture(TextureSlot::BaseColour);
    std::array<GreyTexture, 3> channels;
    glm::ivec2 size(1);
    for (size_t channel = 0; channel < 3; ++channel) {
        if (ids[channel].empty())
            continue;
        if (!m_textures.contains(ids[channel]))
            throw Error("there is no texture " + inQuotes(ids[channel]));
        const Xml texture = m_textures[ids[channel]];
        channels[channel] = greyTextureOf(texture);
        size = glm::max(size, channels[channel].size);
        use.wrapU = use.wrapV = texture.attribute("tiled").as_bool() ? Wrap::Repeat : Wrap::Clamp;
        material.name = material.name.empty() ? "Texture " + ids[channel] : material.name;
    }
    limits::check(size_t(size.x) * size_t(size.y), limits::texturePixels, "pixels");
    std::vector<glm::u8vec4> pixels;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const auto sample = [&](const GreyTexture& grey) {
                const glm::ivec2 at = glm::ivec2(x, y) * grey.size / size;
                return uint8_t(grey.texels[size_t(at.y) * size_t(grey.size.x) + size_t(at.x)]);
            };
            pixels.emplace_back(sample(channels[0]), sample(channels[1]), sample(channels[2]), 255);
        }
    use.image = m_builder.addImage({size, std::move(pixels)});
    return material;
}

std::optional<Coat> AmfLooks::texturedCoat(Xml triangle) {
    // Drafts of the standard had <map>, with u1 for utex1.
    const Xml map = triangle.child("texmap") ? triangle.child("texmap") : triangle.child("map");
    if (!map)
        return std::nullopt;
    const ChannelIds ids = {map.attribute("rtexid").value(), map.attribute("gtexid").value(),
                            map.attribute("btexid").value()};
    if (m_textures.contains(map.attribute("atexid").value()))
        m_builder.warn(alphaLeftOut);
    const auto [known, isNew] = m_textured.try_emplace(ids);
    try {
        if (isNew && !joined(ids, "").empty())
            known->second = m_builder.addMaterial(textured(ids));
    } catch (const Error& error) {
        m_builder.warn(std::string("a texture was left out: ") + error.what());
    }
    if (!known->second)
        return std::nullopt;
    const std::string infix = map.child("utex1") || map.attribute("utex1") ? "tex" : "";
    const auto uv = [&](const std::string& corner) {
        return glm::vec2(numberIn(map, ("u" + infix + corner).c_str()),
                         1 - numberIn(map, ("v" + infix + corner).c_str()));
    };
    return Coat{.material = *known->second, .uvs = std::array{uv("1"), uv("2"), uv("3")}};
}

} // namespace oriel::printing
