#include "core/workspace/opening.h"

#include "core/import/import.h"
#include "core/import/viewing/viewing.h"
#include "core/import/zip_paths.h"
#include "core/scene/model/splat_count.h"

#include <algorithm>

namespace oriel {

LoadedModel LoadedModel::standIn(const ModelSource& source, std::string problem) {
    const std::string name = source.file.filename().string();
    return {std::make_shared<const Scene>(
                Scene{.name = name, .nodes = {{name}}, .file = fileHolding(source.file).string()}),
            std::move(problem)};
}

namespace {

bool lacksModel(const Scenes& scenes) {
    return std::ranges::any_of(scenes, [](const auto& scene) { return scene->meshes.empty(); });
}

} // namespace

Texts lostEdits(const Workspace& workspace, const Scenes& scenes) {
    return lostEdits(workspace, Stage(scenes, workspace.staging));
}

Texts lostEdits(const Workspace& workspace, const Stage& stage) {
    const Scenes& scenes = stage.scenes();
    if (lacksModel(scenes))
        return {};
    Texts warnings = stage.lostEdits();
    const auto addFrom = [&](const std::string& owner, const Staging& staging) {
        for (const std::string& warning : staging == Staging() ? Texts() : Stage(scenes, staging).lostEdits())
            warnings.push_back(warning + " in " + owner);
    };
    for (const NamedView& saved : workspace.savedViews)
        addFrom("the view " + inQuotes(saved.name), saved.staging);
    for (const SavedExport& saved : workspace.savedExports) {
        Staging staging = saved.viewport.staging;
        saved.overrides.assignTo(staging.fields());
        addFrom("the export " + inQuotes(saved.name()), staging);
    }
    return warnings;
}

void tieToModels(Workspace& workspace, const Scenes& scenes) {
    workspace.forEachStaging([&](Staging& staging) { staging.makeLasting(scenes); });
    if (workspace.marks.empty() || lacksModel(scenes))
        return;
    const Stage stage(scenes, workspace.staging);
    for (Mark& mark : workspace.marks)
        mark.attach(stage);
}

LoadedModel loadModel(const ModelSource& source, const Progress& progress, const Viewing* viewing) {
    LoadedModel model;
    if (source.file.empty()) {
        model.scene = demoScene();
    } else {
        std::error_code missing; // The import reports that.
        model.fileTime = std::filesystem::last_write_time(fileHolding(source.file), missing);
        const ImportOptions options{source.textureFolders, progress};
        model.scene = viewing ? importForViewing(source.file, options, *viewing) : importModel(source.file, options);
    }
    if (const Scene& scene = *model.scene; viewing)
        model.counts = {scene.count(Primitive::Triangles), scene.count(Primitive::Points), splatCount(scene)};
    return model;
}

Scenes scenesOf(const Workspace& workspace, const ModelLibrary& library) {
    Scenes scenes;
    for (const ModelSource& source : workspace.models)
        scenes.push_back(library.at(source).scene);
    return scenes;
}

Texts Opened::checkedWarnings() const {
    Texts warnings;
    for (const auto& [source, model] : library) {
        if (!model.problem.empty())
            throw FileError(sceneFile, model.problem);
        for (const std::string& warning : model.scene->warnings)
            warnings.push_back(source.file.string() + ": " + warning);
    }
    for (const std::string& warning : lostEdits(workspace, scenesOf(workspace, library)))
        warnings.push_back((sceneFile.empty() ? "" : sceneFile.string() + ": ") + warning);
    return warnings;
}

Opened openSources(const std::vector<ModelSource>& sources, const Progress& progress, const Viewing* viewing) {
    Opened opened;
    std::vector<ModelSource>& models = opened.workspace.models;
    for (const ModelSource& source : sources)
        if (isSceneFile(source.file)) {
            if (!opened.sceneFile.empty())
                throw UsageError(source.file.string() + ": only one scene file can be open at a time");
            static_cast<SceneFile&>(opened) = readSceneFile(source.file);
            opened.sceneFile = source.file;
            for (ModelSource& model : models)
                model.textureFolders.insert(model.textureFolders.end(), source.textureFolders.begin(),
                                            source.textureFolders.end());
        }
    const size_t modelsOfScene = models.size();
    std::ranges::copy_if(sources, std::back_inserter(models),
                         [](const ModelSource& source) { return !isSceneFile(source.file); });

    for (size_t index = 0; index < models.size(); ++index)
        try {
            if (!opened.library.contains(models[index]))
                opened.library[models[index]] =
                    loadModel(models[index], stepOf(progress, index, models.size()), viewing);
        } catch (const FileError& error) {
            if (index >= modelsOfScene)
                throw;
            opened.library[models[index]] = LoadedModel::standIn(models[index], error.what());
        }
    tieToModels(opened.workspace, scenesOf(opened.workspace, opened.library));
    if (opened.sceneFile.empty() && !models.empty() && opened.library.at(models[0]).scene->isOpenAir)
        opened.workspace.viewports.at(0).view = openingView(Stage(scenesOf(opened.workspace, opened.library)));
    return opened;
}

} // namespace oriel
