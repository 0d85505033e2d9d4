#include "core/document/export_job.h"

#include "core/params/bind.h"

namespace oriel {
namespace {

std::string forShell(const std::string& word) {
    const auto isPlain = [](unsigned char letter) {
        return letter < 128 && (std::isalnum(letter) != 0 ||
                                std::string_view("-_.,/:=+@%").find(char(letter)) != std::string_view::npos);
    };
    return !word.empty() && std::ranges::all_of(word, isPlain) ? word : "'" + replaced(word, "'", "'\\''") + "'";
}

std::string lineOf(Texts words, const Assignments& flags) {
    for (const auto& [key, value] : flags)
        words.push_back(std::string("--").append(key).append("=").append(value));
    std::ranges::transform(words, words.begin(), forShell);
    return joined(words, " ");
}

/// Whether the options ask for views or measurements, which flags cannot carry.
bool needsScene(const ExportOptions& options) {
    const Texts standard = namesOf(StandardView{});
    if (options.showsMeasurements)
        return true;
    if (options.views.empty())
        return options.sequence == Sequence::FlyThrough;
    return std::ranges::any_of(split(options.views, ','), [&](std::string_view word) {
        return word != "standard" && word != "active" && word != "cameras" && std::ranges::count(standard, word) == 0;
    });
}

} // namespace

std::string viewportName(const View& view) {
    if (!view.aim.camera.empty())
        return "camera " + view.aim.camera;
    return view.aim.standard ? nameOf(*view.aim.standard) : std::string(view.projection->name());
}

ExportJob exportJobFor(const Workspace& workspace, int viewport, Scenes scenes) {
    ExportJob job{std::move(scenes), workspace.shotOf(viewport), {}, workspace.savedViews};
    job.measurements = workspace.measurements;
    const std::map<int, glm::dvec4> places = workspace.layout.places();
    for (const int id : workspace.layout.viewports())
        job.viewports.push_back({viewportName(workspace.viewports.at(id).view), workspace.shotOf(id), places.at(id)});
    return job;
}

std::string renderCommand(const Document& document, ExportOptions options, const Assignments& overrides,
                          const std::string& output) {
    const Workspace& workspace = document.workspace();
    const Scenes& scenes = document.scenes();
    ExportOptions usual;
    Texts words = {"oriel", "render"};
    Assignments flags;
    if (needsScene(options)) {
        if (document.file().empty() || document.hasUnsavedEdits())
            throw Error("saved views and measurements are part of the scene; save it first");
        words.insert(words.end(), {std::filesystem::absolute(document.file()).string(), "-o", output});
        flags = differences(options.fields(), usual.fields());
        flags.insert(flags.end(), overrides.begin(), overrides.end());
        return lineOf(words, flags);
    }
    for (const ModelSource& model : workspace.models) {
        words.push_back(model.file.empty() ? "--demo" : std::filesystem::absolute(model.file).string());
        for (const std::filesystem::path& folder : model.textureFolders)
            flags.push_back({"texture-folder", folder.string()});
    }
    words.insert(words.end(), {"-o", output});
    Shot shot = workspace.shotOf(document.activeViewport());
    applyAssignments(shot, overrides, *document.stage());
    const bool showsOwnView = options.views.empty() || options.views == "active";
    if (!showsOwnView)
        shot.view.aim = {};
    // A scene that opens through its own camera must first be told to let go of it.
    if (showsOwnView && shot.view.aim.camera.empty() && !scenes.empty() && scenes.front()->isOpenAir)
        flags.push_back({"camera", ""});
    for (const Assignments& more : {assignmentsFor(shot), differences(options.fields(), usual.fields())})
        flags.insert(flags.end(), more.begin(), more.end());
    return lineOf(words, flags);
}

} // namespace oriel
