#include "core/base/text.h"
#include "core/import/scene_builder.h"

#include <algorithm>
#include <utility>

namespace oriel {
namespace {

LinearAs meaningOfSlot(size_t slot) {
    using enum TextureSlot;
    const bool isColour =
        std::ranges::count(std::array{BaseColour, Emission, SpecularColour, SheenColour}, TextureSlot(slot)) > 0;
    return isColour ? LinearAs::Colour : LinearAs::Data;
}

bool hasAlphaChannel(const Image& image) {
    return std::ranges::any_of(image.pixels, [](glm::u8vec4 pixel) { return pixel.a < 250; });
}

/// As large as the larger of the two. With no `colour`, it is white.
Image withOpacity(const Image* colour, const Image& opacity) {
    const glm::i64vec2 size = colour && colour->pixels.size() >= opacity.pixels.size() ? colour->size : opacity.size;
    const int channel = hasAlphaChannel(opacity) ? 3 : 1;
    std::vector<glm::u8vec4> pixels;
    pixels.reserve(size_t(size.x * size.y));
    for (int64_t y = 0; y < size.y; ++y)
        for (int64_t x = 0; x < size.x; ++x) {
            const auto texelOf = [&](const Image& image) {
                return image.pixels[size_t(y * image.size.y / size.y * image.size.x + x * image.size.x / size.x)];
            };
            pixels.emplace_back(colour ? glm::u8vec3(texelOf(*colour)) : glm::u8vec3(255), texelOf(opacity)[channel]);
        }
    return {size, std::move(pixels)};
}

} // namespace

int SceneBuilder::addImageFile(const std::string& name, const std::filesystem::path& base) {
    const auto found = sideFiles.findAny(name, base);
    if (!found && lowerCase(name).find("<udim>") != std::string::npos) {
        warn("left out: the UDIM tiles of texture " + inQuotes(name) + ", which are read for OBJ files only");
        return -1;
    }
    if (!found) {
        if (m_missingNames.insert(name).second)
            scene.missingTextures.push_back(name);
        return -1;
    }
    const auto [known, isNew] = m_imageOfFile.try_emplace(*found, -1);
    try {
        if (isNew)
            known->second = addImageBytes(name, mapFile(*found));
    } catch (const Error& error) {
        m_imageFaults.push_back("texture " + inQuotes(name) + " cannot be read: " + error.what());
    }
    return known->second;
}

int SceneBuilder::addImageBytes(const std::string& name, Bytes encoded) {
    m_images.push_back({name, std::move(encoded)});
    return int(m_images.size() - 1);
}

int SceneBuilder::addImage(Image image) {
    m_images.push_back({{}, {}, std::move(image)});
    return int(m_images.size() - 1);
}

void SceneBuilder::noteImageUses() {
    for (const Material& material : scene.materials)
        for (size_t slot = 0; slot < textureSlotCount; ++slot)
            if (const int index = material.textures[slot].image; index >= 0) {
                PendingImage& image = m_images.at(size_t(index));
                image.meanings.insert(meaningOfSlot(slot));
                image.isNormals = image.isNormals || TextureSlot(slot) == TextureSlot::Normal ||
                                  TextureSlot(slot) == TextureSlot::ClearcoatNormal;
            }
    for (const auto& [material, index] : m_opacityImages)
        if (index >= 0)
            m_images.at(size_t(index)).meanings.insert(LinearAs::Data);
}

void SceneBuilder::PendingImage::decode(const Progress& progress) try {
    const Bytes bytes = std::exchange(encoded, {});
    if (!decoded.pixels.empty())
        return;
    const auto decodedAs = [&](LinearAs meaning, size_t step) {
        return decodeImage(bytes.view, meaning, stepOf(std::cref(progress), step, 3));
    };
    const bool isColour = meanings.contains(LinearAs::Colour);
    DecodedImage first = decodedAs(isColour ? LinearAs::Colour : LinearAs::Data, 0);
    decoded = std::move(first.image);
    if (!first.wasLinear || !meanings.contains(LinearAs::Data))
        return;
    Image& data = isColour ? asData : decoded;
    if (isColour)
        data = decodedAs(LinearAs::Data, 1).image;
    if (isNormals && holdsSignedNormals(data))
        data = decodedAs(LinearAs::SignedData, 2).image;
} catch (const Cancelled&) {
    throw;
} catch (const Error& error) {
    failure = error.what();
}

void SceneBuilder::mergeOpacity(Material& material, int opacity, std::map<std::pair<int, int>, int>& merged) {
    int& colour = material.texture(TextureSlot::BaseColour).image;
    const auto [known, isNew] = merged.try_emplace({colour, opacity}, colour);
    const Image& source = *scene.images[size_t(opacity)];
    if (isNew && !(colour == opacity && hasAlphaChannel(source))) {
        known->second = int(scene.images.size());
        scene.images.push_back(
            std::make_shared<Image>(withOpacity(colour < 0 ? nullptr : scene.images[size_t(colour)].get(), source)));
    }
    colour = known->second;
    material.alphaMode = AlphaMode::Blend;
}

void SceneBuilder::keepImages() {
    const auto keep = [&](Image& image, int otherwise) {
        if (image.pixels.empty())
            return otherwise;
        scene.images.push_back(std::make_shared<Image>(std::exchange(image, {})));
        return int(scene.images.size() - 1);
    };
    std::vector<int> colours;
    std::vector<int> data;
    for (PendingImage& image : m_images) {
        colours.push_back(keep(image.decoded, -1));
        data.push_back(keep(image.asData, colours.back()));
        if (colours.back() < 0)
            m_imageFaults.push_back("texture " + inQuotes(image.name) + " cannot be used: " + image.failure);
    }
    for (Material& material : scene.materials)
        for (size_t slot = 0; slot < textureSlotCount; ++slot)
            if (int& image = material.textures[slot].image; image >= 0)
                image = (meaningOfSlot(slot) == LinearAs::Colour ? colours : data)[size_t(image)];
    std::map<std::pair<int, int>, int> merged;
    for (const auto& [material, image] : m_opacityImages)
        if (image >= 0 && data[size_t(image)] >= 0)
            mergeOpacity(scene.materials[material], data[size_t(image)], merged);

    // Thousands of materials may share one large picture.
    const auto once = [&](auto test) {
        return [this, test, answers = std::map<int, bool>()](int image) mutable {
            if (!answers.contains(image))
                answers[image] = test(*scene.images[size_t(image)]);
            return answers[image];
        };
    };
    auto holdsNormals = once(isNormalMap);
    for (const uint32_t index : m_bumped)
        if (int& image = scene.materials[index].texture(TextureSlot::Normal).image;
            image >= 0 && !holdsNormals(image)) {
            warn("bump maps that hold heights are not shown; those that hold normals are");
            image = -1;
        }
    auto hasHoles = once([](const Image& image) {
        return hasTransparency(image) &&
               std::ranges::any_of(image.pixels, [](glm::u8vec4 pixel) { return pixel.a >= 128; });
    });
    for (const uint32_t index : m_perhapsMasked) {
        Material& material = scene.materials[index];
        const int image = material.texture(TextureSlot::BaseColour).image;
        if (image >= 0 && material.alphaMode == AlphaMode::Opaque && hasHoles(image))
            material.alphaMode = AlphaMode::Mask;
    }
    dropUnusedImages();
}

void SceneBuilder::dropUnusedImages() {
    std::map<int, int> kept;
    for (const Material& material : scene.materials)
        for (const TextureUse& use : material.textures)
            if (use.image >= 0)
                kept[use.image] = 0;
    const auto all = std::exchange(scene.images, {});
    for (auto& [before, after] : kept) {
        after = int(scene.images.size());
        scene.images.push_back(all[size_t(before)]);
    }
    for (Material& material : scene.materials) {
        // Without its map, the whole surface would glow.
        if (const int glow = material.texture(TextureSlot::Emission).image; glow >= 0 && kept[glow] < 0)
            material.emission = glm::vec3(0);
        for (TextureUse& use : material.textures)
            use.image = use.image < 0 ? -1 : kept[use.image];
    }
}

/// Thousands of them must not crowd out other warnings.
void SceneBuilder::warnOfLostImages() {
    constexpr size_t mostNamed = 50;
    const Texts& missing = scene.missingTextures;
    for (size_t index = 0; index < std::min(missing.size(), mostNamed); ++index)
        scene.warnings.push_back("texture " + inQuotes(missing[index]) + " was not found");
    if (missing.size() > mostNamed)
        scene.warnings.push_back("in all, " + std::to_string(missing.size()) + " textures were not found");
    for (size_t index = 0; index < std::min(m_imageFaults.size(), mostNamed); ++index)
        scene.warnings.push_back(withoutControls(m_imageFaults[index]));
    if (m_imageFaults.size() > mostNamed)
        scene.warnings.push_back("in all, " + std::to_string(m_imageFaults.size()) + " textures cannot be used");
}

} // namespace oriel
