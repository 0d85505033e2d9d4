#include "core/import/formats/obj/mtl.h"

#include "core/import/formats/classic_material.h"
#include "core/import/formats/obj/remarks.h"
#include "core/import/formats/text_scanner.h"
#include "core/params/field.h"

#include <iomanip>
#include <sstream>

namespace oriel::obj {
namespace {

std::string unquoted(std::string_view name) {
    const bool isQuoted =
        name.size() >= 2 && (name.front() == '"' || name.front() == '\'') && name.back() == name.front();
    return std::string(isQuoted ? name.substr(1, name.size() - 2) : name);
}

/// In GBK and Shift JIS, a character's second byte may look like a capital.
std::string looseName(std::string_view name) {
    return isUtf8(name) ? lowerCase(unquoted(name)) : unquoted(name);
}

/// Takes up to `most` numbers.
Numbers leadingNumbers(TextScanner& scanner, size_t most) {
    Numbers numbers;
    for (TextScanner ahead = scanner; numbers.size() < most; scanner = ahead) {
        const std::string word = replaced(std::string(ahead.word()), ",", ".");
        const auto number = parseNumber(word.find(".#") == std::string::npos ? word.substr(0, word.find('#')) : word);
        if (!number || !(std::abs(*number) < 1e18))
            break;
        numbers.push_back(*number);
    }
    return numbers;
}

bool namesMap(const std::string& keyword) {
    return keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" || keyword == "disp" ||
           keyword == "decal" || keyword == "refl";
}

/// Reads a map statement's options into `use`, and returns the rest: a file's name, and perhaps a remark.
std::string_view readMap(std::string_view statement, TextureUse& use) {
    TextScanner scanner(statement);
    glm::vec2 scale(1);
    glm::vec2 offset(0);
    for (TextScanner ahead = scanner;; ahead = scanner) {
        const std::string option = lowerCase(ahead.word());
        if (!option.starts_with('-') || ahead.atLineEnd())
            break;
        const Numbers numbers = leadingNumbers(ahead, 3);
        if (numbers.empty() && lowerCase(ahead.word()) == "on" && option == "-clamp")
            use.wrapU = use.wrapV = Wrap::Clamp;
        for (size_t axis = 0; (option == "-s" || option == "-o") && axis < std::min<size_t>(numbers.size(), 2); ++axis)
            (option == "-s" ? scale : offset)[int(axis)] = float(numbers[axis]);
        scanner = ahead;
    }
    use.transform = {{scale.x, 0}, {0, scale.y}, {offset.x, 1 - scale.y - offset.y}}; // OBJ's v runs upward.
    return scanner.restOfLine();
}

} // namespace

bool MaterialLibraries::loadFile(std::string_view name) {
    const auto file = m_builder.sideFiles.find(unquoted(name), m_builder.sideFiles.modelFolder());
    if (!file)
        return false;
    const Bytes text = plainText(mapFile(*file));
    const bool isLinear = m_isLinear || isFromBlender(text.view);
    Definition* definition = nullptr;
    for (TextScanner scanner(text.view); scanner.findWord(); scanner.nextLine()) {
        const std::string keyword = lowerCase(scanner.word());
        const std::string_view rest = scanner.restOfLine();
        if (keyword == "newmtl") {
            definition = &define(rest, file->parent_path());
            definition->isLinear = isLinear;
        } else if (definition) {
            definition->statements[keyword] = rest;
        }
        if (TextureUse use; definition && namesMap(keyword)) {
            const std::string_view map = readMap(rest, use);
            for (const std::string_view possible : possibleNames(map))
                m_builder.sideFiles.note(unquoted(possible), definition->folder);
            if (!definition->tiling && namesTiles(std::string(withoutRemark(map))))
                definition->tiling = use.transform;
        }
    }
    return true;
}

MaterialLibraries::Definition& MaterialLibraries::define(std::string_view name, const std::filesystem::path& folder) {
    Definition& definition = m_definitions.emplace_back(Definition{unquoted(withoutRemark(name)), folder});
    m_byName[unquoted(name)] = &definition;
    m_byLooseName[looseName(name)] = &definition;
    for (const std::string_view possible : possibleNames(name))
        m_byLooseName.try_emplace(looseName(possible), &definition);
    return definition;
}

/// The longest reading of the name that a library knows, so that names with a `#` stay distinct.
MaterialLibraries::Definition* MaterialLibraries::find(std::string_view name) const {
    std::vector<std::string_view> names = possibleNames(name);
    std::ranges::reverse(names);
    for (const std::string_view possible : names) {
        if (const auto exact = m_byName.find(unquoted(possible)); exact != m_byName.end())
            return exact->second;
        if (const auto loose = m_byLooseName.find(looseName(possible)); loose != m_byLooseName.end())
            return loose->second;
    }
    return nullptr;
}

void MaterialLibraries::load(std::string_view names) {
    try {
        for (const std::string_view possible : possibleNames(names))
            if (loadFile(possible))
                return;
        std::istringstream words{std::string(withoutRemark(names))};
        std::string name;
        for (std::string word; words >> std::quoted(word, '"', '\0');) {
            if (name.empty() && word.starts_with('#'))
                break;
            name += (name.empty() ? "" : " ") + word;
            if (lowerCase(name).ends_with(".mtl") || (words >> std::ws).eof())
                if (const std::string whole = std::exchange(name, {}); !loadFile(whole)) {
                    m_lacksLibrary = true;
                    m_builder.warn("material library " + inQuotes(whole) + " was not found");
                }
        }
    } catch (const Error& error) {
        m_lacksLibrary = true;
        m_builder.warn("material library " + inQuotes(names) + " cannot be read: " + error.what());
    }
}

std::optional<glm::mat3x2> MaterialLibraries::tiling(const std::string& name) const {
    const Definition* definition = find(name);
    return definition ? definition->tiling : std::nullopt;
}

std::optional<uint32_t> MaterialLibraries::use(const std::string& name, Tile tile) {
    Definition* definition = find(name);
    if (!definition) {
        const std::string_view plain = withoutRemark(name);
        if (!plain.empty() && !m_lacksLibrary && plain != "(null)" && plain != "None")
            m_builder.warn("material " + inQuotes(plain) + " is in no material library");
        return std::nullopt;
    }
    const auto [place, isNew] = definition->built.try_emplace(tile);
    return isNew ? place->second = build(*definition, tile) : place->second;
}

int MaterialLibraries::addMap(std::string_view statement, const Definition& definition, Tile tile, TextureUse& use) {
    const std::string_view rest = readMap(statement, use);
    const auto fileOf = [&](std::string_view name) { return nameOfTile(unquoted(name), tile); };
    std::string_view name = withoutRemark(rest);
    if (const std::vector<std::string_view> names = possibleNames(rest); names.size() > 1) {
        const auto found = std::ranges::find_if(names, [&](std::string_view possible) {
            return m_builder.sideFiles.findAny(fileOf(possible), definition.folder).has_value();
        });
        name = found == names.end() ? name : *found;
    }
    if (namesTiles(std::string(name))) {
        if (!tile.isInGrid()) {
            m_builder.warn("some faces lie outside the tiles of texture " + inQuotes(name) +
                           ", and are shown without it");
            return -1;
        }
        use.transform[2] += glm::vec2(-tile.u, tile.v);
        use.wrapU = use.wrapV = Wrap::Clamp;
    }
    return unquoted(name).empty() ? -1 : m_builder.addImageFile(fileOf(name), definition.folder);
}

uint32_t MaterialLibraries::build(const Definition& definition, Tile tile) {
    const auto statement = [&](const std::string& keyword) {
        const auto found = definition.statements.find(keyword);
        return found == definition.statements.end() ? std::string_view() : std::string_view(found->second);
    };
    const auto triple = [&](const std::string& keyword, float usual) {
        TextScanner scanner(statement(keyword));
        const Numbers numbers = leadingNumbers(scanner, 3);
        return numbers.size() == 3 ? glm::vec3(numbers[0], numbers[1], numbers[2])
                                   : glm::vec3(numbers.empty() ? usual : float(numbers[0]));
    };
    const auto map = [&](const std::string& keyword, TextureUse& use) {
        use.image = addMap(statement(keyword), definition, tile, use);
        return use.image >= 0;
    };
    const auto light = [&](glm::vec3 colour) {
        return definition.isLinear ? glm::clamp(colour, 0.0F, 1.0F) : classicColour(colour);
    };

    const std::string& name = definition.name;
    Material material{.name = definition.tiling && tile.isInGrid() ? name + " " + std::to_string(tile.number()) : name};
    // Exporters write any grey, or black, beside a colour map that is meant to replace it; Blender, any colour.
    const bool isMapped = map("map_kd", material.texture(TextureSlot::BaseColour));
    const glm::vec3 diffuse = triple("kd", 0.8F);
    const bool isGrey = diffuse.r == diffuse.g && diffuse.g == diffuse.b;
    const bool isBytes = std::max({diffuse.r, diffuse.g, diffuse.b}) > 2;
    material.baseColour = {
        isMapped && (isGrey || definition.isLinear) ? glm::vec3(1) : light(diffuse / (isBytes ? 255.0F : 1.0F)), 1};
    // Above 1, it is a colour times a lamp's strength.
    const glm::vec3 glow = glm::min(triple("ke", 0) / (isBytes ? 255.0F : 1.0F), 1e4F);
    const float strength = std::max({glow.r, glow.g, glow.b, 1.0F});
    material.emission =
        strength * (map("map_ke", material.texture(TextureSlot::Emission)) ? glm::vec3(1) : light(glow / strength));
    material.roughness = triple("pr", roughnessFromShininess(triple("ns", 0).x, triple("ks", 0))).x;
    material.metalness = triple("pm", 0).x;
    TextureUse& normals = material.texture(TextureSlot::Normal);
    const bool isBumped = !map("norm", normals) && (map("map_bump", normals) || map("bump", normals));

    float opacity = triple("d", 1 - triple("tr", 0).x).x;
    if (opacity <= 0 && statement("d").empty()) {
        m_builder.warn("material " + inQuotes(name) +
                       " has 'Tr 1', which would be invisible; it is shown opaque, as some programs mean it");
        opacity = 1;
    }
    // A map of opacity is read with the colour map's coordinates.
    TextureUse cutOut;
    TextureUse& colourMap = material.texture(TextureSlot::BaseColour);
    if (map("map_d", cutOut)) {
        opacity = opacity > 0 ? opacity : 1; // The map replaces a number that would hide all.
        if (!isMapped)
            (colourMap = cutOut).image = -1;
        else if (cutOut.transform != colourMap.transform)
            m_builder.warn("a map of opacity is moved or scaled as the colour map is, and not as it says");
    }
    for (const std::string keyword : {"map_tr", "map_pr", "map_pm", "map_ks", "map_ns", "disp", "decal"})
        if (!statement(keyword).empty())
            m_builder.warn("left out: textures of the kind " + keyword);
    if (TextScanner kd(statement("kd")); !statement("kd").empty() && leadingNumbers(kd, 3).empty())
        m_builder.warn("left out: colours that are given as a spectrum or in XYZ");
    setOpacity(material, opacity);
    const uint32_t index = m_builder.addMaterial(material);
    m_builder.maskIfTransparent(index);
    if (isBumped)
        m_builder.doubtNormalMap(index);
    if (cutOut.image >= 0)
        m_builder.setOpacityImage(index, cutOut.image);
    return index;
}

} // namespace oriel::obj
