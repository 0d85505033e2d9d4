#include "core/import/scene_builder.h"

#include "core/base/colour.h"
#include "core/base/text.h"
#include "core/import/images.h"
#include "core/import/limits.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

namespace oriel {

SceneBuilder::SceneBuilder(const std::filesystem::path& model, const ImportOptions& options)
    : file(model), sideFiles(model, options.textureFolders), m_progress(options.progress) {
    scene.name = model.filename().string();
    scene.file = std::filesystem::absolute(model).string();
    scene.nodes.push_back({scene.name});
}

void SceneBuilder::warn(const std::string& warning) {
    constexpr size_t mostWarnings = 200;
    const std::string plain = withoutControls(warning);
    if (scene.warnings.size() < mostWarnings && std::ranges::count(scene.warnings, plain) == 0)
        scene.warnings.push_back(plain);
}

uint32_t SceneBuilder::addNode(std::string name, uint32_t parent, const glm::dmat4& parentFromNode) {
    limits::check(scene.nodes.size() + 1, limits::nodes, "or more nodes");
    scene.nodes.push_back({std::move(name), int(parent), parentFromNode});
    return uint32_t(scene.nodes.size() - 1);
}

uint32_t SceneBuilder::addMaterial(const Material& material) {
    scene.materials.push_back(material);
    return uint32_t(scene.materials.size() - 1);
}

uint32_t SceneBuilder::addMesh(MeshData mesh) {
    m_meshes.push_back(std::move(mesh));
    return uint32_t(m_meshes.size() - 1);
}

void SceneBuilder::addPlainMesh(uint32_t node, MeshData mesh) {
    const bool coloured = !mesh.colours.empty();
    if (!m_plainMaterials.contains(coloured))
        m_plainMaterials[coloured] =
            addMaterial(coloured ? Material{.baseColour = glm::vec4(1), .roughness = 0.8F} : Material());
    mesh.material = m_plainMaterials[coloured];
    scene.nodes[node].meshes.push_back(addMesh(std::move(mesh)));
}

int SceneBuilder::addImageFile(const std::string& name, const std::filesystem::path& base) {
    const auto found = sideFiles.find(name, base);
    if (!found) {
        warn("texture " + inQuotes(name) + " was not found");
        if (std::ranges::count(scene.missingTextures, name) == 0)
            scene.missingTextures.push_back(name);
        return -1;
    }
    const auto [known, isNew] = m_imageOfFile.try_emplace(*found, -1);
    try {
        if (isNew)
            known->second = addImageBytes(name, mapFile(*found));
    } catch (const Error& error) {
        warn("texture " + inQuotes(name) + " cannot be read: " + error.what());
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

void SceneBuilder::mergeOpacity(Material& material, const Image& opacity) {
    TextureUse& use = material.texture(TextureSlot::BaseColour);
    const Image* colour = use.image >= 0 ? scene.images[size_t(use.image)].get() : nullptr;
    const glm::ivec2 size = colour ? colour->size : opacity.size;
    const int channel = hasTransparency(opacity) ? 3 : 1;
    std::vector<glm::u8vec4> pixels =
        colour ? colour->pixels.toVector() : std::vector(opacity.pixels.size(), glm::u8vec4(255));
    for (size_t index = 0; index < pixels.size(); ++index) {
        const glm::i64vec2 at = glm::i64vec2(index % size_t(size.x), index / size_t(size.x)) *
                                glm::i64vec2(opacity.size) / glm::i64vec2(size);
        pixels[index].a = opacity.pixels[size_t(at.y * opacity.size.x + at.x)][channel];
    }
    use.image = int(scene.images.size());
    scene.images.push_back(std::make_shared<Image>(Image{size, std::move(pixels)}));
    material.alphaMode = AlphaMode::Blend;
}

void SceneBuilder::keepImages() {
    std::vector<int> kept;
    for (PendingImage& image : m_images) {
        kept.push_back(image.decoded.pixels.empty() ? -1 : int(scene.images.size()));
        if (kept.back() < 0)
            warn("texture " + inQuotes(image.name) + " cannot be used: " + image.failure);
        else
            scene.images.push_back(std::make_shared<Image>(std::move(image.decoded)));
    }
    for (Material& material : scene.materials)
        for (TextureUse& use : material.textures)
            use.image = use.image < 0 ? -1 : kept[size_t(use.image)];
    for (const auto& [material, image] : m_opacityImages)
        if (image >= 0 && kept[size_t(image)] >= 0)
            mergeOpacity(scene.materials[material], Image(*scene.images[size_t(kept[size_t(image)])]));
    for (const uint32_t index : m_bumped)
        if (int& image = scene.materials[index].texture(TextureSlot::Normal).image;
            image >= 0 && !isNormalMap(*scene.images[size_t(image)])) {
            warn("bump maps that hold heights are not shown; those that hold normals are");
            image = -1;
        }
    for (const uint32_t index : m_perhapsMasked) {
        Material& material = scene.materials[index];
        const int image = material.texture(TextureSlot::BaseColour).image;
        const auto isSolid = [](glm::u8vec4 pixel) { return pixel.a >= 128; };
        if (image >= 0 && material.alphaMode == AlphaMode::Opaque && hasTransparency(*scene.images[size_t(image)]) &&
            std::ranges::any_of(scene.images[size_t(image)]->pixels, isSolid))
            material.alphaMode = AlphaMode::Mask;
    }
}

void SceneBuilder::keepMeshes(const std::vector<FinishedMesh>& meshes) {
    std::vector<uint32_t> kept;
    size_t dropped = 0;
    for (const FinishedMesh& finished : meshes) {
        kept.push_back(uint32_t(scene.meshes.size()));
        dropped += finished.droppedPrimitives;
        if (finished.mesh)
            scene.meshes.push_back(finished.mesh);
    }
    if (dropped > 0)
        warn(std::to_string(dropped) +
             " triangles, lines or points were left out: their coordinates are not finite numbers");
    for (Node& node : scene.nodes) {
        std::erase_if(node.meshes, [&](uint32_t mesh) { return !meshes.at(mesh).mesh; });
        for (uint32_t& mesh : node.meshes)
            mesh = kept[mesh];
    }
}

void SceneBuilder::repairInvisibility() {
    const auto isInvisible = [&](const auto& mesh) {
        const Material& material = scene.materials.at(mesh->material);
        return material.alphaMode != AlphaMode::Opaque && material.baseColour.a < 0.004F;
    };
    if (!std::ranges::all_of(scene.meshes, isInvisible))
        return;
    warn("every material is wholly transparent, so they are shown opaque");
    for (Material& material : scene.materials) {
        material.alphaMode = AlphaMode::Opaque;
        material.baseColour.a = 1;
    }
}

void SceneBuilder::nameMaterialsApart() {
    std::map<std::string, int> uses;
    for (Material& material : scene.materials) {
        // Its colour tells a nameless material from others in the next revision too, as its number would not.
        const std::string name = material.name.empty()
                                     ? "Unnamed " + Colour{glm::u8vec3(packedColour(material.baseColour))}.text()
                                     : withoutControls(material.name);
        for (material.name = name; uses[material.name] > 0;)
            material.name = name + " (" + std::to_string(++uses[name]) + ")";
        uses[material.name] = 1;
    }
}

Scene SceneBuilder::finish() {
    std::vector<FinishedMesh> meshes(m_meshes.size());
    const size_t jobs = m_images.size() + meshes.size();
    std::atomic<size_t> done = 0;
    tbb::parallel_for(size_t(0), jobs, [&](size_t job) {
        if (job >= m_images.size()) {
            meshes[job - m_images.size()] = finishMesh(std::move(m_meshes[job - m_images.size()]));
        } else if (PendingImage& image = m_images[job]; image.decoded.pixels.empty()) {
            try {
                image.decoded = decodeImage(std::exchange(image.encoded, {}).view);
            } catch (const Error& error) {
                image.failure = error.what();
            }
        }
        report(m_progress, 0.7 + 0.3 * double(++done) / double(jobs));
    });
    keepImages();
    keepMeshes(meshes);
    if (std::ranges::all_of(scene.nodes, [](const Node& node) { return node.meshes.empty(); }))
        throw Error("it holds no triangles, lines or points" +
                    (scene.warnings.empty() ? "" : "; " + scene.warnings.back()));
    repairInvisibility();
    nameMaterialsApart();
    scene.sideFiles.assign(sideFiles.found().begin(), sideFiles.found().end());
    return std::move(scene);
}

} // namespace oriel
