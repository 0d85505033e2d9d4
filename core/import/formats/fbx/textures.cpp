#include "core/import/formats/fbx/textures.h"

#include "core/base/text.h"
#include "core/import/images.h"

#include <glib.h>
#include <tbb/parallel_for.h>

#include <cmath>

namespace oriel::fbx {
namespace {

bool isTexture(const Object& object) {
    return object.type == "Texture" || object.type == "LayeredTexture";
}

/// Those of a texture and of its video, relative ones first. Shader nodes, such as Arnold's, have a property instead.
Texts fileNamesOf(const Object& texture, const Document& document) {
    std::vector<const Object*> holders = texture.sourcesOf("Video");
    holders.insert(holders.begin(), &texture);
    Texts names;
    for (const char* field : {"RelativeFilename", "FileName", "Filename"})
        for (const Object* holder : holders)
            names.push_back(document.decoded((*holder)[field].text()));
    for (const Setting& setting : texture.ownSettings())
        if (lowerCase(setting.name).ends_with("|filename"))
            names.push_back(document.decoded(setting.text()));
    std::erase_if(names, [](const std::string& name) {
        return name.empty() || name == "." || name.ends_with('/') || name.ends_with('\\');
    });
    return names;
}

bool hasContent(const Object& video) {
    return std::ranges::any_of(video["Content"].values, [](const Value& piece) { return !textOf(piece).empty(); });
}

struct Decoded {
    Image image;
    std::string failure;
};

Decoded decodedOrFailure(const Bytes& encoded) {
    try {
        return {encoded.view.empty() ? Image() : decodeImage(encoded.view), {}};
    } catch (const Error& error) {
        return {{}, error.what()};
    }
}

/// Takes the same channels as glTF does, so that grey maps and packed ones both work.
Image mergedMaps(const Image& metalness, const Image& roughness, bool isGlossiness) {
    const glm::ivec2 size = glm::max(metalness.size, roughness.size);
    const auto texel = [&](const Image& image, int x, int y) {
        const glm::i64vec2 at = glm::i64vec2(x, y) * glm::i64vec2(image.size) / glm::i64vec2(size);
        return image.pixels[size_t(at.y * image.size.x + at.x)];
    };
    std::vector<glm::u8vec4> pixels(size_t(size.x) * size_t(size.y), glm::u8vec4(255));
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            glm::u8vec4& pixel = pixels[size_t(y) * size_t(size.x) + size_t(x)];
            if (!roughness.pixels.empty())
                pixel.g = uint8_t(isGlossiness ? 255 - texel(roughness, x, y).g : texel(roughness, x, y).g);
            if (!metalness.pixels.empty())
                pixel.b = texel(metalness, x, y).b;
        }
    return {size, std::move(pixels)};
}

} // namespace

Textures::Textures(Reading& reading) : m_reading(reading) {
    SideFiles& sideFiles = reading.builder.sideFiles;
    for (const Object& object : reading.document.objects()) {
        if (object.type != "Texture" && object.type != "Video")
            continue;
        reading.showLife();
        for (const std::string& name : fileNamesOf(object, reading.document)) {
            if (hasContent(object))
                m_contentOfName.try_emplace(name, &object["Content"]);
            else if (object.type == "Texture")
                sideFiles.note(name, sideFiles.modelFolder());
        }
    }
}

const Object* Textures::withPicture(const Object* texture) {
    constexpr int longestChain = 32;
    for (int step = 0; texture && isTexture(*texture) && step < longestChain; ++step) {
        if (contentOf(*texture) || !nameOf(*texture).empty())
            return texture;
        std::vector<Link> inputs;
        std::ranges::copy_if(texture->sources, std::back_inserter(inputs),
                             [](const Link& link) { return isTexture(*link.object); });
        if (inputs.empty()) {
            if (!texture->ownSetting("3dsMax|ClassIDa").values.empty() ||
                !texture->ownSetting("Maya|TypeId").values.empty())
                m_reading.leftOut.insert("procedural textures");
            return nullptr;
        }
        const std::string input = lowerCase(inputs[0].property);
        if (texture->type == "LayeredTexture" && inputs.size() > 1)
            m_reading.leftOut.insert("the layers of a texture after its first");
        else if (texture->type == "Texture" && !input.ends_with("normal_map") && !input.ends_with("sourcemap"))
            m_reading.leftOut.insert("shader nodes that mix or adjust textures");
        texture = inputs[0].object;
    }
    return nullptr;
}

TextureUse Textures::placement(const Object& texture) {
    // Older programs write records in the place of properties.
    const auto pair = [&](std::string_view setting, std::string_view record, double usual) {
        return glm::dvec2(texture.ownSetting(setting).vector(
            {texture[record].number(0, usual), texture[record].number(1, usual), usual}));
    };
    const glm::dvec2 scale = pair("Scaling", "ModelUVScaling", 1);
    const glm::dvec2 scalingPivot = texture.vector("TextureScalingPivot", 0);
    const glm::dvec2 rotationPivot = texture.vector("TextureRotationPivot", 0);
    const glm::dvec2 translation = pair("Translation", "ModelUVTranslation", 0);
    const double angle = glm::radians(texture.vector("Rotation", 0).z);
    const glm::dmat2 turn(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));
    const bool isSwapped = texture.number("UVSwap", 0) != 0;
    // FBX's v runs upward, and Oriel's downward.
    const auto moved = [&](double u, double v) {
        const glm::dvec2 own = isSwapped ? glm::dvec2(1 - v, u) : glm::dvec2(u, 1 - v);
        const glm::dvec2 scaled = (own - scalingPivot) * scale + scalingPivot;
        const glm::dvec2 placed = turn * (scaled - rotationPivot) + rotationPivot + translation;
        return glm::dvec2(placed.x, 1 - placed.y);
    };
    TextureUse use;
    use.transform = glm::dmat3x2(moved(1, 0) - moved(0, 0), moved(0, 1) - moved(0, 0), moved(0, 0));
    use.wrapU = texture.number("WrapModeU", 0) == 0 ? Wrap::Repeat : Wrap::Clamp;
    use.wrapV = texture.number("WrapModeV", 0) == 0 ? Wrap::Repeat : Wrap::Clamp;
    return use;
}

const Record* Textures::contentOf(const Object& texture) const {
    for (const Object* video : texture.sourcesOf("Video"))
        if (hasContent(*video))
            return &(*video)["Content"];
    for (const std::string& name : fileNamesOf(texture, m_reading.document))
        if (const auto found = m_contentOfName.find(name); found != m_contentOfName.end())
            return found->second;
    return nullptr;
}

std::string Textures::nameOf(const Object& texture) const {
    const Texts names = fileNamesOf(texture, m_reading.document);
    if (!names.empty())
        return names[0];
    return contentOf(texture) ? texture.name : "";
}

std::string Textures::findableNameOf(const Object& texture) {
    SideFiles& sideFiles = m_reading.builder.sideFiles;
    for (const std::string& name : fileNamesOf(texture, m_reading.document))
        if (sideFiles.findAny(name, sideFiles.modelFolder(), SideFiles::Reach::Named))
            return name;
    return nameOf(texture);
}

/// It may come in pieces, which text files have in Base64.
Bytes Textures::embedded(const Record& content) const {
    const RecordFile& file = m_reading.document.file();
    if (file.isBinary && content.values.size() == 1)
        return {content.text(), file.bytes.owner};
    std::string whole;
    for (const Value& value : content.values) {
        std::string piece(textOf(value));
        if (gsize length = 0; !file.isBinary && piece.size() > 1) {
            g_base64_decode_inplace(piece.data(), &length);
            piece.resize(length);
        }
        whole += piece;
    }
    return Bytes(std::move(whole));
}

int Textures::image(const Object& texture) {
    SceneBuilder& builder = m_reading.builder;
    m_reading.showLife();
    const Record* content = contentOf(texture);
    if (!content)
        return builder.addImageFile(findableNameOf(texture), builder.sideFiles.modelFolder());
    const auto [known, isNew] = m_imageOfContent.try_emplace(content);
    if (isNew)
        known->second = builder.addImageBytes(nameOf(texture), embedded(*content));
    return known->second;
}

/// Empty for no texture, and after a warning for one that cannot be had.
Bytes Textures::encoded(const Object* texture) {
    if (!texture)
        return {};
    if (const Record* content = contentOf(*texture))
        return embedded(*content);
    SceneBuilder& builder = m_reading.builder;
    const std::string name = findableNameOf(*texture);
    try {
        if (const auto found = builder.sideFiles.findAny(name, builder.sideFiles.modelFolder()))
            return mapFile(*found);
    } catch (const Error&) { // The builder meets the same fault, and words it.
    }
    builder.addImageFile(name, builder.sideFiles.modelFolder());
    return {};
}

void Textures::finishMerges() {
    struct Merge {
        MetalRoughness maps;
        Bytes metalness;
        Bytes roughness;
        Image image = {};
        std::array<std::string, 2> failures = {};
    };
    std::vector<Merge> merges;
    for (const auto& [maps, materials] : m_merges)
        merges.push_back({maps, encoded(maps.metalness), encoded(maps.roughness)});
    tbb::parallel_for(size_t(0), merges.size(), [&](size_t index) {
        Merge& merge = merges[index];
        const Decoded metalness = decodedOrFailure(merge.metalness);
        const Decoded roughness = decodedOrFailure(merge.roughness);
        merge.failures = {metalness.failure, roughness.failure};
        merge.image = mergedMaps(metalness.image, roughness.image, merge.maps.isGlossiness);
        m_reading.showLife();
    });
    SceneBuilder& builder = m_reading.builder;
    for (Merge& merge : merges) {
        const auto isRead = [&](const Object* texture, const Bytes& bytes, const std::string& failure) {
            if (!failure.empty())
                builder.warn("texture " + inQuotes(nameOf(*texture)) + " cannot be used: " + failure);
            return !bytes.view.empty() && failure.empty();
        };
        const bool hasMetalness = isRead(merge.maps.metalness, merge.metalness, merge.failures[0]);
        const bool hasRoughness = isRead(merge.maps.roughness, merge.roughness, merge.failures[1]);
        const int image = hasMetalness || hasRoughness ? builder.addImage(std::move(merge.image)) : -1;
        for (const uint32_t index : m_merges[merge.maps]) {
            Material& material = builder.scene.materials[index];
            material.texture(TextureSlot::MetalRoughness).image = image;
            material.metalness = hasMetalness ? 1 : material.metalness;
            material.roughness = hasRoughness ? 1 : material.roughness;
        }
    }
}

void Textures::finishBlends() {
    std::vector<std::pair<Bytes, const std::vector<uint32_t>*>> blends;
    for (const auto& [texture, materials] : m_blends)
        blends.emplace_back(encoded(texture), &materials);
    tbb::parallel_for(size_t(0), blends.size(), [&](size_t index) {
        const Image image = decodedOrFailure(blends[index].first).image;
        if (std::ranges::any_of(image.pixels, [](glm::u8vec4 pixel) { return pixel.a < 250; }))
            for (const uint32_t material : *blends[index].second)
                m_reading.builder.scene.materials[material].alphaMode = AlphaMode::Blend;
        m_reading.showLife();
    });
}

void Textures::finish() {
    finishMerges();
    finishBlends();
}

} // namespace oriel::fbx
