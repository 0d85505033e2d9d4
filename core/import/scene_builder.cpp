#include "core/import/scene_builder.h"

#include "core/base/colour.h"
#include "core/base/text.h"
#include "core/import/blank_scene.h"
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

void SceneBuilder::offerGlimpse(const MeshData& mesh, UpAxis upAxis) {
    constexpr size_t fewestVertices = 1'000'000;
    const auto now = std::chrono::steady_clock::now();
    if (!onGlimpse || mesh.positions.size() < fewestVertices || now < m_nextGlimpse)
        return;
    m_nextGlimpse = now + std::chrono::seconds(2);
    onGlimpse(glimpseOf(mesh.positions, mesh.colours, upAxis));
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
    if (m_meshes.size() == 1)
        offerGlimpse(m_meshes[0], scene.upAxis);
    std::vector<FinishedMesh> meshes(m_meshes.size());
    const size_t jobs = m_images.size() + meshes.size();
    noteImageUses();
    std::atomic<double> done = 0;
    tbb::parallel_for(size_t(0), jobs, [&](size_t job) {
        const Progress advance = [&, before = 0.0](double share) mutable {
            const double step = std::max(share - before, 0.0);
            before += step;
            return !m_progress || m_progress(0.7 + 0.3 * std::min((done += step) / double(jobs), 1.0));
        };
        if (job < m_images.size())
            m_images[job].decode(advance);
        else
            meshes[job - m_images.size()] = finishMesh(std::move(m_meshes[job - m_images.size()]));
        report(advance, 1);
    });
    keepImages();
    keepMeshes(meshes);
    if (std::ranges::all_of(scene.nodes, [](const Node& node) { return node.meshes.empty(); }))
        throw Error("it holds no triangles, lines or points" +
                    (scene.warnings.empty() ? "" : "; " + scene.warnings.back()));
    repairInvisibility();
    warnOfLostImages();
    if (const auto warning = blankSceneWarning(scene))
        scene.warnings.push_back(*warning); // However many there are already.
    nameMaterialsApart();
    scene.sideFiles.assign(sideFiles.found().begin(), sideFiles.found().end());
    scene.lacksSideFiles = sideFiles.hasMissedAny() || !scene.missingTextures.empty();
    return std::move(scene);
}

} // namespace oriel
