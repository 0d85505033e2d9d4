#include "core/import/formats/printing/property_groups.h"

#include "core/base/colour.h"
#include "core/import/formats/text_scanner.h"
#include "core/import/limits.h"

#include <charconv>

namespace oriel::printing {
namespace {

/// From #RRGGBB or #RRGGBBAA.
glm::vec4 colourOf(std::string_view text) {
    text = trimmed(text);
    const auto colour = Colour::parse(text.substr(0, 7));
    unsigned alpha = 255;
    if (text.size() == 9)
        std::from_chars(&text[7], &text[7] + 2, alpha, 16);
    return colour ? glm::vec4(colour->linear(), float(alpha) / 255) : Material().baseColour;
}

std::vector<double> listIn(Xml element, const char* name) {
    std::vector<double> numbers;
    for (TextScanner scanner(element.attribute(name).value()); scanner.findWord();) {
        numbers.push_back(scanner.number());
        if (!(numbers.back() >= 0 && numbers.back() <= UINT32_MAX))
            throw Error("a <" + std::string(element.name()) + "> has " + formatNumber(numbers.back()) + " in its " +
                        name);
    }
    return numbers;
}

Texture textureOf(Xml resource) {
    const std::array<std::string_view, 2> styles = {resource.attribute("tilestyleu").value(),
                                                    resource.attribute("tilestylev").value()};
    const auto wrap = [](std::string_view style) {
        return style == "mirror" ? Wrap::Mirror : (style == "clamp" || style == "none" ? Wrap::Clamp : Wrap::Repeat);
    };
    return {resource.attribute("path").value(),
            {.wrapU = wrap(styles[0]),
             .wrapV = wrap(styles[1]),
             .smooth = std::string_view(resource.attribute("filter").value()) != "nearest"},
            {styles[0] == "none", styles[1] == "none"}};
}

} // namespace

const PropertyGroup* PropertyGroups::find(unsigned id) const {
    const auto found = m_groups.find(id);
    return found == m_groups.end() ? nullptr : &found->second;
}

std::optional<PropertyGroup> PropertyGroups::compositesOf(Xml resource) const {
    const PropertyGroup* bases = find(resource.attribute("matid").as_uint());
    const std::vector<double> indices = listIn(resource, "matindices");
    if (!bases || indices.empty() || std::ranges::max(indices) >= double(bases->names.size()))
        return std::nullopt;
    PropertyGroup group{.kind = PropertyGroup::Kind::Materials};
    for (const Xml composite : resource) {
        std::vector<double> shares = listIn(composite, "values");
        shares.resize(indices.size());
        if (std::ranges::max(shares) == 0)
            std::ranges::fill(shares, 1);
        glm::dvec4 sum(0);
        double total = 0;
        Texts names;
        for (size_t part = 0; part < shares.size(); ++part) {
            sum += shares[part] * glm::dvec4(bases->colours[size_t(indices[part])]);
            total += shares[part];
            if (shares[part] > 0)
                names.push_back(bases->names[size_t(indices[part])]);
        }
        group.colours.emplace_back(sum / total);
        group.names.push_back(joined(names, " + "));
    }
    return group;
}

std::optional<PropertyGroup> PropertyGroups::layersOf(Xml resource) const {
    constexpr size_t mostLayers = 64;
    PropertyGroup group{.kind = PropertyGroup::Kind::Layers};
    TextScanner methods(resource.attribute("blendmethods").value());
    for (const double id : listIn(resource, "pids")) {
        const PropertyGroup* layer = find(unsigned(id));
        if (!layer || layer->kind == PropertyGroup::Kind::Layers)
            return std::nullopt;
        group.multiplies.push_back(!group.layers.empty() && methods.word() == "multiply");
        group.layers.push_back(layer);
    }
    limits::check(group.layers.size(), mostLayers, "layers of colour");
    for (const Xml multi : resource) {
        std::vector<double> indices = listIn(multi, "pindices");
        indices.resize(group.layers.size());
        for (size_t layer = 0; layer < indices.size(); ++layer) {
            if (indices[layer] >= double(group.layers[layer]->count))
                return std::nullopt;
            group.layerIndices.push_back(uint32_t(indices[layer]));
        }
    }
    return group.layers.empty() ? std::nullopt : std::optional(std::move(group));
}

std::optional<PropertyGroup> PropertyGroups::groupOf(Xml resource) {
    const std::string_view kind = localName(resource.name());
    PropertyGroup group;
    if (kind == "basematerials") {
        group.kind = PropertyGroup::Kind::Materials;
        for (const Xml base : resource) {
            group.colours.push_back(colourOf(base.attribute("displaycolor").value()));
            group.names.emplace_back(base.attribute("name").value());
        }
    } else if (kind == "colorgroup") {
        for (const Xml colour : resource)
            group.colours.push_back(colourOf(colour.attribute("color").value()));
    } else if (kind == "texture2dgroup" && m_textures.contains(resource.attribute("texid").as_uint())) {
        group.kind = PropertyGroup::Kind::Texture;
        group.texture = &m_textures[resource.attribute("texid").as_uint()];
        for (const Xml coordinates : resource)
            group.uvs.emplace_back(numberIn(coordinates, "u"), 1 - numberIn(coordinates, "v"));
    } else if (kind == "compositematerials") {
        return compositesOf(resource);
    } else {
        return kind == "multiproperties" ? layersOf(resource) : std::nullopt;
    }
    return group;
}

void PropertyGroups::read(Xml resources, SceneBuilder& builder) {
    for (const Xml resource : resources) {
        if (localName(resource.name()) == "texture2d")
            m_textures[resource.attribute("id").as_uint()] = textureOf(resource);
        if (localName(resource.name()).ends_with("displayproperties"))
            builder.warn("its display properties, such as metal and translucency, were left out");
    }
    // Groups should come before those that use them, but not all writers keep to that.
    for (int pass = 0; pass < 3; ++pass)
        for (const Xml resource : resources) {
            const unsigned id = resource.attribute("id").as_uint();
            if (auto group = find(id) ? std::nullopt : groupOf(resource)) {
                group->count = size_t(std::distance(resource.begin(), resource.end()));
                m_groups.emplace(id, std::move(*group));
            }
        }
}

} // namespace oriel::printing
