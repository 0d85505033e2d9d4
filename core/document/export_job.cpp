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

} // namespace

std::string viewportName(const View& view) {
    if (!view.aim.camera.empty())
        return "camera " + view.aim.camera;
    return view.aim.standard ? nameOf(*view.aim.standard) : std::string(view.projection->name());
}

ExportJob exportJobFor(const Workspace& workspace, int viewport, Scenes scenes) {
    ExportJob job{std::move(scenes), workspace.shotOf(viewport), {}, workspace.savedViews};
    const std::map<int, glm::dvec4> places = workspace.layout.places();
    for (const int id : workspace.layout.viewports())
        job.viewports.push_back({viewportName(workspace.viewports.at(id).view), workspace.shotOf(id), places.at(id)});
    return job;
}

std::string renderCommand(const Workspace& workspace, int viewport, const Scenes& scenes, ExportOptions options,
                          const std::string& output) {
    Texts words = {"oriel", "render"};
    Assignments flags;
    for (const ModelSource& model : workspace.models) {
        words.push_back(model.file.empty() ? "--demo" : std::filesystem::absolute(model.file).string());
        for (const std::filesystem::path& folder : model.textureFolders)
            flags.push_back({"texture-folder", folder.string()});
    }
    words.insert(words.end(), {"-o", output});
    const Shot shot = workspace.shotOf(viewport);
    // A scene that opens through its own camera must first be told to let go of it.
    if (shot.view.aim.camera.empty() && !scenes.empty() && scenes.front()->isOpenAir)
        flags.push_back({"camera", ""});
    ExportOptions usual;
    for (const Assignments& more : {assignmentsFor(shot), differences(options.fields(), usual.fields())})
        flags.insert(flags.end(), more.begin(), more.end());
    for (const auto& [key, value] : flags)
        words.push_back(std::string("--").append(key).append("=").append(value));
    std::ranges::transform(words, words.begin(), forShell);
    return joined(words, " ");
}

} // namespace oriel
