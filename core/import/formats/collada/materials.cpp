#include "core/import/formats/collada/materials.h"

#include "core/base/text.h"
#include "core/import/formats/classic_material.h"

#include <algorithm>

namespace oriel::collada {
namespace {

std::optional<glm::vec4> colourOf(const Effect& effect, const char* property) {
    const std::vector<double> numbers = effect.numbers(property);
    if (numbers.size() < 3)
        return std::nullopt;
    return glm::vec4(numbers[0], numbers[1], numbers[2], numbers.size() > 3 ? numbers[3] : 1);
}

float factorOf(const Effect& effect, const char* property, float usual) {
    const std::vector<double> numbers = effect.numbers(property);
    return !numbers.empty() && std::isfinite(numbers[0]) ? float(numbers[0]) : usual;
}

/// The property that holds the surface's own colour. A <constant> shader has only what it emits.
const char* colourProperty(const Effect& effect) {
    return is(effect.shader, "constant") && !effect.shader.child("diffuse") ? "emission" : "diffuse";
}

bool isSketchUpBefore71(const Document& document) {
    const size_t name = document.tools().find("SketchUp");
    if (name == std::string::npos)
        return false;
    const std::string_view line = split(std::string_view(document.tools()).substr(name), '\n')[0];
    const auto parts = split(line.substr(std::min(line.find_first_of("0123456789"), line.size())), '.');
    const auto part = [&](size_t index) { return index < parts.size() ? parseNumber(parts[index]).value_or(0) : 0; };
    // With no version, Google's name dates it.
    return (part(0) > 0 || document.isFrom("Google SketchUp")) && std::pair(part(0), part(1)) < std::pair(7.0, 1.0);
}

/// How <transparent> and <transparency> give an opacity.
struct Transparency {
    bool usesAlpha = true; ///< Otherwise luminance.
    bool oneIsOpaque = true;
    float factor = 1;

    Transparency(const Document& document, const Effect& effect) : factor(factorOf(effect, "transparency", 1)) {
        const std::string_view stated = attributeOf(effect.shader.child("transparent"), "opaque");
        const bool hasFactor = !effect.numbers("transparency").empty();
        // These programs followed Collada 1.4.0, which had no modes and left the sense open.
        const bool meansZero = hasFactor && (document.isFrom("FBX COLLADA") || document.isFrom("Illusoft"));
        const std::string_view mode = !stated.empty() ? stated : meansZero ? "RGB_ZERO" : "A_ONE";
        usesAlpha = !mode.starts_with("RGB");
        oneIsOpaque = !mode.ends_with("ZERO");
        if (hasFactor && mode == "A_ONE" && isSketchUpBefore71(document))
            factor = 1 - factor;
    }

    float opacity(glm::vec4 colour) const {
        const float luminance = colour.r == colour.g && colour.g == colour.b
                                    ? colour.r
                                    : glm::dot(glm::vec3(colour), {0.212671F, 0.715160F, 0.072169F});
        const float product = std::clamp(factor * (usesAlpha ? colour.a : luminance), 0.0F, 1.0F);
        return oneIsOpaque ? product : 1 - product;
    }

    Image opacityAsGrey(const Image& map) const {
        std::vector<glm::u8vec4> pixels(map.pixels.size());
        std::ranges::transform(map.pixels, pixels.begin(), [this](glm::u8vec4 pixel) {
            return glm::u8vec4(glm::vec3(std::round(255 * opacity(glm::vec4(pixel) / 255.0F))), 255);
        });
        return {map.size, std::move(pixels)};
    }
};

/// The place among the part's sets of the one that a <texture> uses.
size_t uvSetOf(Xml map, Xml bound, const Primitives& list) {
    const std::string name(attributeOf(map, "texcoord"));
    const Xml input = bound.find_child_by_attribute("bind_vertex_input", "semantic", name.c_str());
    // With no binding, a name such as "CHANNEL2" ends with its set.
    const auto set = parseNumber(input ? std::string(attributeOf(input, "input_set"))
                                       : name.substr(name.find_last_not_of("0123456789") + 1));
    const auto found = std::ranges::find_if(list.uvSets, [&](const Input& each) { return set == double(each.set); });
    return found == list.uvSets.end() ? 0 : size_t(found - list.uvSets.begin());
}

} // namespace

Binding Materials::bind(Xml instance, const Part& part) {
    const Primitives& list = *part.primitives;
    const Xml bindings = instance.child("bind_material").child("technique_common");
    Xml bound = bindings.find_child_by_attribute("instance_material", "symbol", list.symbol.c_str());
    // Some programs give the material's own id as the symbol, or no symbol for their only material.
    Xml material = bound ? Xml() : m_document.find(list.symbol, "material");
    if (!bound && !material && !bindings.child("instance_material").next_sibling("instance_material"))
        bound = bindings.child("instance_material");
    if (bound && !(material = m_document.find(attributeOf(bound, "target"), "material")))
        m_document.leaveOut("materials that are not in the file");
    const Effect effect(m_document, material);

    Wearer wearer{part.isOneSided, list.colours && !colourOf(effect, colourProperty(effect))};
    std::vector<size_t> sets;
    for (const char* property : {"diffuse", "emission", "transparent", "bump"})
        if (const Xml map = effect.map(property)) {
            const size_t set = uvSetOf(map, bound, list);
            if (std::ranges::count(sets, set) == 0)
                sets.push_back(set);
            if (set != sets[0])
                wearer.uvSetOfMap[map] = 1;
        }
    if (sets.size() > 2)
        m_document.leaveOut("a material's third set of texture coordinates");
    const auto [known, isNew] = m_added.try_emplace({material, wearer});
    if (isNew)
        known->second = add(effect, wearer);
    const size_t first = sets.empty() ? 0 : sets[0];
    return {known->second, {first, sets.size() > 1 ? sets[1] : size_t(first == 0 ? 1 : 0)}};
}

TextureUse Materials::use(const Effect& effect, Xml map, const Wearer& wearer) {
    TextureUse result = m_textures.sampling(effect, map);
    result.image = m_textures.add(effect, map);
    result.uvSet = wearer.uvSetOfMap.contains(map) ? 1 : 0;
    return result;
}

uint32_t Materials::add(const Effect& effect, const Wearer& wearer) {
    const auto light = [this](glm::vec3 colour) {
        return m_document.isFrom("Blender") ? glm::clamp(colour, 0.0F, 1.0F) : classicColour(colour);
    };
    Material material{.doubleSided = !wearer.isOneSided, .unlit = is(effect.shader, "constant")};
    material.name = attributeOf(effect.material, attributeOf(effect.material, "name").empty() ? "id" : "name");
    if (!material.unlit) {
        const TextureUse glow = use(effect, effect.map("emission"), wearer);
        material.texture(TextureSlot::Emission) = glow;
        material.emission = glow.image >= 0 ? glm::vec3(1) : light(colourOf(effect, "emission").value_or(glm::vec4(0)));
        material.texture(TextureSlot::Normal) = use(effect, effect.map("bump"), wearer);
    }
    const Xml colourMap = effect.map(colourProperty(effect));
    material.texture(TextureSlot::BaseColour) = use(effect, colourMap, wearer);
    std::optional<glm::vec4> colour = colourOf(effect, colourProperty(effect));
    if (material.texture(TextureSlot::BaseColour).image >= 0 || wearer.givesColour)
        colour = glm::vec4(1);
    else if (!colour && !colourMap && material.unlit && m_document.isFrom("SketchUp")) // An edge.
        colour = colourOf(effect, "transparent").value_or(glm::vec4(0));
    else if (!colour && !colourMap && (material.unlit || material.emission != glm::vec3(0)))
        colour = glm::vec4(0);
    if (colour)
        material.baseColour = {light(*colour), 1};
    if (effect.shader)
        material.roughness =
            roughnessFromShininess(factorOf(effect, "shininess", 10),
                                   colourOf(effect, "specular").value_or(glm::vec4(effect.map("specular") ? 1 : 0)));
    for (const std::string property : {"ambient", "specular", "reflective"})
        if (const Xml map = effect.map(property.c_str());
            map && m_textures.imageOf(effect, map) != m_textures.imageOf(effect, colourMap))
            m_document.leaveOut(property + " maps");

    const uint32_t index = m_builder.addMaterial(material);
    m_builder.doubtNormalMap(index);
    m_builder.maskIfTransparent(index);
    addOpacity(effect, wearer, index);
    return index;
}

void Materials::addOpacity(const Effect& effect, const Wearer& wearer, uint32_t index) {
    Material& material = m_builder.scene.materials[index];
    const Transparency rule(m_document, effect);
    const Xml map = effect.map("transparent");
    if (!map) {
        if (effect.shader.child("transparent") || effect.shader.child("transparency"))
            setOpacity(material, rule.opacity(colourOf(effect, "transparent").value_or(glm::vec4(1))));
        return;
    }
    const Xml image = m_textures.imageOf(effect, map);
    TextureUse& colourMap = material.texture(TextureSlot::BaseColour);
    const bool isColourMap = image && image == m_textures.imageOf(effect, effect.map(colourProperty(effect)));
    // Programs that give one picture for both mean its alpha, and the FBX exporter names one mode for every map.
    const bool isAsPainted = (rule.usesAlpha && rule.oneIsOpaque) || m_document.isFrom("FBX COLLADA") ||
                             m_document.isFrom("Illusoft") || (isColourMap && !rule.usesAlpha && !rule.oneIsOpaque);
    if (isAsPainted && rule.oneIsOpaque)
        setOpacity(material, rule.factor);
    if (isAsPainted && isColourMap) {
        if (hasSoftAlpha(image))
            material.alphaMode = AlphaMode::Blend;
        return;
    }
    TextureUse opacity = use(effect, map, wearer);
    if (const Image pixels = isAsPainted ? Image() : m_textures.decoded(image); !pixels.pixels.empty())
        opacity.image = m_builder.addImage(rule.opacityAsGrey(pixels));
    m_builder.setOpacityImage(index, std::exchange(opacity.image, -1));
    if (colourMap.image < 0)
        colourMap = opacity;
    else if (colourMap.uvSet != opacity.uvSet || colourMap.transform != opacity.transform)
        m_document.leaveOut("the placing of opacity maps apart from their colour maps");
}

/// Whether its alpha does more than cut holes, which needs no sorting.
bool Materials::hasSoftAlpha(Xml image) {
    const auto [known, isNew] = m_hasSoftAlpha.try_emplace(image);
    if (isNew) {
        const Image picture = m_textures.decoded(image);
        const auto isSoft = [](glm::u8vec4 pixel) { return pixel.a > 8 && pixel.a < 247; };
        known->second = size_t(std::ranges::count_if(picture.pixels, isSoft)) > picture.pixels.size() / 20;
    }
    return known->second;
}

} // namespace oriel::collada
