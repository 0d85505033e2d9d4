#include "core/workspace/find_folders.h"

#include "core/import/import.h"
#include "core/import/zip_paths.h"

#include <algorithm>
#include <cstring>

namespace oriel {
namespace {

namespace fs = std::filesystem;

constexpr size_t mostFinds = 10'000;

bool isFindFile(const fs::path& file) {
    // Beside finds, these are registers, notes and drawings.
    static const Texts others = {"csv", "txt", "xml", "json", "dxf"};
    const std::string ending = replaced(lowerCase(file.extension().string()), ".", "");
    return isSceneFile(file) ||
           (std::ranges::count(modelExtensions(), ending) > 0 && std::ranges::count(others, ending) == 0);
}

std::vector<fs::path> findFilesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        if (std::error_code gone; entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (!entry->is_directory(gone) && isFindFile(entry->path()))
            files.push_back(entry->path());
        if (files.size() > mostFinds)
            throw FileError(folder, "holds more than " + std::to_string(mostFinds) + " models, which is the limit");
    }
    if (failure)
        throw FileError(folder, failure.message());

    std::set<fs::path> inScenes;
    for (const fs::path& file : files)
        try {
            for (const ModelSource& model :
                 isSceneFile(file) ? readSceneFile(file).workspace.models : std::vector<ModelSource>())
                inScenes.insert(fs::weakly_canonical(fileHolding(model.file), failure));
        } catch (const FileError&) {
            continue; // Opening it will say what is wrong.
        }
    std::erase_if(files, [&](const fs::path& file) { return inScenes.contains(fs::weakly_canonical(file, failure)); });
    if (files.empty())
        throw FileError(folder, "is a folder with no models in it");
    std::ranges::sort(
        files, [](const fs::path& one, const fs::path& other) { return strverscmp(one.c_str(), other.c_str()) < 0; });
    return files;
}

/// The file's own name where no other has it; else its folder's, where that holds no other; else its path.
Texts findNames(const std::vector<ModelSource>& files) {
    using Naming = std::string (*)(const fs::path&);
    const std::array<Naming, 4> namings = {
        [](const fs::path& file) { return file.empty() ? "demo" : file.stem().string(); },
        [](const fs::path& file) { return file.parent_path().filename().string(); },
        [](const fs::path& file) { return (file.parent_path().filename() / file.filename()).string(); },
        [](const fs::path& file) { return file.string(); }};
    Texts names(files.size());
    for (const Naming naming : namings) {
        std::multiset<std::string> all;
        for (const ModelSource& source : files)
            all.insert(naming(source.file));
        for (size_t index = 0; index < files.size(); ++index)
            if (const std::string name = naming(files[index].file);
                names[index].empty() && (all.count(name) == 1 || naming == namings.back()))
                names[index] = name;
    }
    return names;
}

} // namespace

bool isFolderOfModels(const ModelSource& source) {
    std::error_code missing;
    return fs::is_directory(source.file, missing);
}

std::vector<ModelSource> withFoldersOpened(const std::vector<ModelSource>& sources) {
    std::vector<ModelSource> files;
    for (const ModelSource& source : sources)
        for (const fs::path& file : isFolderOfModels(source) ? findFilesIn(source.file) : std::vector{source.file})
            files.push_back({file, source.textureFolders});
    return files;
}

ExportPlan planFindFiles(const std::vector<ModelSource>& sources, ExportJob common, const FindJobMaker& jobFor,
                         const std::function<void(const std::string&)>& leftOut, const Progress& progress) {
    const std::vector<ModelSource> files = withFoldersOpened(sources);
    const Texts names = findNames(files);
    common.options.sheet.showsFinds = true;
    const fs::path first = fs::absolute(sources.front().file.empty() ? "." : sources.front().file);
    const std::string folder = ((isFolderOfModels(sources.front()) ? first : first.parent_path()) / "")
                                   .lexically_normal()
                                   .parent_path()
                                   .filename();
    common.source = {safeFileName(folder), safeFileName(folder)};

    std::vector<FindSource> finds;
    for (size_t index = 0; index < files.size(); ++index) {
        common.otherInputs.add(fileHolding(files[index].file));
        finds.push_back({names[index], [jobFor, source = files[index]](const Progress& reading) {
                             Opened opened = openSources({source}, reading);
                             ExportJob job = jobFor(opened);
                             job.options.sheet.showsFinds = true;
                             return job;
                         }});
    }
    return planFinds(std::move(common), finds, leftOut, progress);
}

} // namespace oriel
