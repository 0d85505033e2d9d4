#include "core/import/formats/mtl.h"

#include "core/import/formats/classic_material.h"
#include "core/import/formats/text_scanner.h"
#include "core/params/field.h"

#include <iomanip>
#include <sstream>

namespace oriel {
namespace {

std::string unquoted(std::string_view name) {
    const bool isQuoted =
        name.size() >= 2 && (name.front() == '"' || name.front() == '\'') && name.back() == name.front();
    return std::string(isQuoted ? name.substr(1, name.size() - 2) : name);
}

/// Takes up to `most` numbers.
Numbers leadingNumbers(TextScanner& scanner, size_t most) {
    Numbers numbers;
    for (TextScanner ahead = scanner; numbers.size() < most; scanner = ahead) {
        const auto number = parseNumber(replaced(std::string(ahead.word()), ",", "."));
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

/// Reads a map statement's options into `use`, and returns its file name.
std::string readMap(std::string_view statement, TextureUse& use) {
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
    return unquoted(scanner.restOfLine());
}

} // namespace

bool MaterialLibraries::loadFile(std::string_view name) {
    const auto file = m_builder.sideFiles.find(unquoted(name), m_builder.sideFiles.modelFolder());
    if (!file)
        return false;
    const Bytes text = plainText(mapFile(*file));
    Definition* definition = nullptr;
    for (TextScanner scanner(text.view); scanner.findWord(); scanner.nextLine()) {
        const std::string keyword = lowerCase(scanner.word());
        const std::string_view rest = scanner.restOfLine();
        if (keyword == "newmtl")
            definition = &(m_definitions[unquoted(rest)] = {file->parent_path(), {}, {}});
        else if (definition)
            definition->statements[keyword] = trimmed(rest.substr(0, rest.find(" # ")));
        if (TextureUse unused; definition && namesMap(keyword))
            m_builder.sideFiles.note(readMap(definition->statements[keyword], unused), definition->folder);
    }
    return true;
}

void MaterialLibraries::load(std::string_view names) {
    try {
        if (loadFile(names))
            return;
        std::istringstream words{std::string(names)};
        std::string name;
        for (std::string word; words >> std::quoted(word, '"', '\0');) {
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

std::optional<uint32_t> MaterialLibraries::use(const std::string& name) {
    auto found = m_definitions.find(unquoted(name));
    if (found == m_definitions.end())
        found = std::ranges::find_if(
            m_definitions, [&](const auto& entry) { return lowerCase(entry.first) == lowerCase(unquoted(name)); });
    if (found == m_definitions.end()) {
        if (!name.empty() && !m_lacksLibrary && name != "(null)" && name != "None")
            m_builder.warn("material " + inQuotes(name) + " is in no material library");
        return std::nullopt;
    }
    if (!found->second.index)
        found->second.index = build(found->first, found->second);
    return found->second.index;
}

uint32_t MaterialLibraries::build(const std::string& name, const Definition& definition) {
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
        const std::string file = readMap(statement(keyword), use);
        use.image = file.empty() ? -1 : m_builder.addImageFile(file, definition.folder);
        return use.image >= 0;
    };

    Material material{.name = name};
    // Exporters write any grey, or black, beside a colour map that is meant to replace it.
    const bool isMapped = map("map_kd", material.texture(TextureSlot::BaseColour));
    const glm::vec3 diffuse = triple("kd", 0.8F);
    const bool isGrey = diffuse.r == diffuse.g && diffuse.g == diffuse.b;
    const bool isBytes = std::max({diffuse.r, diffuse.g, diffuse.b}) > 2;
    material.baseColour = {isMapped && isGrey ? glm::vec3(1) : classicColour(diffuse / (isBytes ? 255.0F : 1.0F)), 1};
    material.emission =
        map("map_ke", material.texture(TextureSlot::Emission)) ? glm::vec3(1) : classicColour(triple("ke", 0));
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
    setOpacity(material, opacity);
    const uint32_t index = m_builder.addMaterial(material);
    m_builder.maskIfTransparent(index);
    if (isBumped)
        m_builder.doubtNormalMap(index);
    if (TextureUse use; map("map_d", use))
        m_builder.setOpacityImage(index, use.image);
    return index;
}

} // namespace oriel
