#include "core/import/import.h"

#include "core/import/foreign_files.h"
#include "core/import/isolation/reader_process.h"
#include "core/import/isolation/reader_protocol.h"
#include "core/import/isolation/transfer.h"
#include "core/import/isolation/unpacking.h"
#include "core/import/other_reads.h"
#include "core/import/validate.h"
#include "core/import/viewing/viewing.h"
#include "core/scene/clusters/cluster_tree.h"

#include <algorithm>

namespace oriel {
namespace {

namespace fs = std::filesystem;

Texts readerCommand(ReaderTask task) {
    return {readerProgram().string(), ORIEL_VERSION, std::to_string(int(task))};
}

/// Throws Error with the cause alone.
template <class Result>
Result readApart(ReaderTask task, const fs::path& file, const ImportOptions& options,
                 const OnGlimpse& onGlimpse = {}) try {
    Texts words = readerCommand(task);
    words.push_back(file.string());
    words.insert(words.end(), options.textureFolders.begin(), options.textureFolders.end());
    // Some of Assimp's readers report nothing until they are done, at a megabyte a second or better.
    std::error_code unreadable;
    const auto bytes = double(fs::file_size(file, unreadable));
    const auto takeGlimpse = [&](const Bytes& glimpse) {
        auto scene = unflattened<Scene>(glimpse);
        validate(scene);
        if (onGlimpse)
            onGlimpse(std::move(scene));
    };
    auto result = unflattened<Result>(
        runReader(words, options.progress, {.stalledSeconds = 20 + (unreadable ? 0 : bytes / 1e6)}, takeGlimpse));
    if constexpr (requires { validate(result); })
        validate(result);
    return result;
} catch (const ReaderFault& fault) {
    const std::string usual = "the fault may be Oriel's, not the file's, so try it in another format";
    throw ReaderFault(fault.what() + ("; " + foreignFormatByEnding(file).value_or(usual)));
}

/// Puts the file's name to any failure of `read`.
template <class Read>
auto naming(const fs::path& file, const Read& read) {
    try {
        return read();
    } catch (const Cancelled&) {
        throw;
    } catch (const FileError&) {
        throw;
    } catch (const std::exception& error) {
        throw FileError(file, messageOf(error));
    }
}

bool liesWithin(const fs::path& file, const fs::path& folder) {
    const fs::path way = file.lexically_normal().lexically_relative(fs::absolute(folder).lexically_normal());
    return !way.empty() && *way.begin() != "..";
}

/// The zip takes the place of the files that came from it. Others must be from where the user pointed.
Texts lastingFiles(const Texts& read, const fs::path& top, const ZipPath& path, const ImportOptions& options) {
    Texts lasting = {fs::absolute(path.archive).string()};
    for (const std::string& file : read) {
        if (liesWithin(file, top))
            continue;
        const auto holdsIt = [&](const fs::path& folder) { return liesWithin(file, folder); };
        if (std::ranges::none_of(options.textureFolders, holdsIt))
            throw Error("it uses " + inQuotes(fs::path(file).lexically_normal().string()) +
                        ", which lies outside the zip; if that is meant, name its folder with --texture-folder");
        lasting.push_back(file);
    }
    return lasting;
}

Scene readZipped(ReaderTask task, const fs::path& file, const ZipPath& path, const ImportOptions& options) {
    const UnpackedZip zip(path, stepOf(options.progress, 0, 4));
    const ZipChoice& choice = zip.choice();
    if (choice.model.empty())
        throw SeveralModels(file, choice.others);
    const fs::path model = zip.top() / choice.model;
    const auto asNamed = [&](const std::string& text) {
        return replaced(text, zip.top().string(), path.archive.string());
    };

    // Sites put textures in a folder of their own, however deep the model lies.
    ImportOptions inner{options.textureFolders, partOf(options.progress, 0.25, 1)};
    inner.textureFolders.insert(inner.textureFolders.end(), {model.parent_path(), zip.top()});
    Scene scene;
    try {
        scene = readApart<Scene>(task, model, inner);
        scene.sideFiles = lastingFiles(scene.sideFiles, zip.top(), path, options);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        throw FileError(path.archive / withoutControls(choice.model), asNamed(error.what()));
    }
    if (scene.nodes[0].name == scene.name)
        scene.nodes[0].name = file.filename().string();
    scene.name = file.filename().string();
    scene.file = fs::absolute(file).string();
    std::ranges::transform(scene.warnings, scene.warnings.begin(), asNamed);
    if (!choice.others.empty())
        scene.warnings.push_back("it holds its model in several formats, of which " + inQuotes(choice.model) +
                                 " was opened; for another, open " +
                                 inQuotes((path.archive / choice.others[0]).string()));
    return scene;
}

Scene readScene(ReaderTask task, const fs::path& file, const ImportOptions& options, const OnGlimpse& onGlimpse = {}) {
    const auto zipped = zipPathOf(file);
    return zipped ? readZipped(task, file, *zipped, options) : readApart<Scene>(task, file, options, onGlimpse);
}

Scene readThroughCache(const fs::path& file, const ImportOptions& options, const Viewing& viewing) {
    if (auto known = viewing.readsAfresh ? std::nullopt : viewing.cache.find(file, options, viewing.onGlimpse))
        return std::move(*known);
    const auto between = [&](double from, double to) {
        return ImportOptions{options.textureFolders, partOf(options.progress, from, to)};
    };
    const auto began = fs::file_time_type::clock::now();
    Scene scene;
    bool isHuge = false;
    // Call while handling the failure. Without its trees, a huge scan may yet fit in memory.
    const auto readPlainly = [&] {
        if (!isHuge)
            throw;
        scene = readScene(ReaderTask::Model, file, options);
        scene.warnings.emplace_back("its coarser levels could not be made, so viewports will be slow");
    };
    try {
        scene = readScene(ReaderTask::ModelForViewing, file, between(0, 0.8), [&](Scene glimpse) {
            isHuge = true;
            if (viewing.onGlimpse)
                viewing.onGlimpse(std::move(glimpse));
        });
    } catch (const LackOfMemory&) {
        readPlainly();
    } catch (const ReaderFault&) { // Linux may have killed it for the same reason.
        readPlainly();
    }
    // The copy on the disk takes the place of the one in memory.
    if (!scene.clusterTrees.empty() && viewing.cache.store(scene, file, between(0.8, 0.98), began))
        return viewing.cache.find(file, between(0.98, 1)).value_or(scene);
    return scene;
}

} // namespace

std::shared_ptr<const Scene> importModel(const fs::path& file, const ImportOptions& options) {
    return std::make_shared<const Scene>(naming(file, [&] { return readScene(ReaderTask::Model, file, options); }));
}

std::shared_ptr<const Scene> importForViewing(const fs::path& file, const ImportOptions& options,
                                              const Viewing& viewing) {
    auto scene = std::make_shared<const Scene>(naming(file, [&] { return readThroughCache(file, options, viewing); }));
    adoptClusterFacts(*scene);
    return scene;
}

Texts sideFilesOf(const fs::path& model, const ImportOptions& options) {
    if (zipPathOf(model))
        return importModel(model, options)->sideFiles;
    return naming(model, [&] { return readApart<Texts>(ReaderTask::SideFiles, model, options); });
}

RadianceMap importRadianceMap(const fs::path& file) {
    return naming(file, [&] { return readApart<RadianceMap>(ReaderTask::Environment, file, {}); });
}

Texts modelExtensions() {
    static const auto extensions = unflattened<Texts>(runReader(readerCommand(ReaderTask::Extensions), {}));
    return extensions;
}

} // namespace oriel
