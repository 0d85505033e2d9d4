#include "core/workspace/exporting.h"

#include "core/params/bind.h"

namespace oriel {

std::string viewportName(const View& view) {
    if (!view.aim.camera.empty())
        return "camera " + view.aim.camera;
    return view.aim.standard ? nameOf(*view.aim.standard) : std::string(view.projection->name());
}

ExportJob exportJobFor(const Workspace& workspace, int viewport, Scenes scenes,
                       const std::filesystem::path& sceneFile) {
    ExportJob job{std::move(scenes), workspace.shotOf(viewport), {}, workspace.savedViews};
    job.otherInputs.add(sceneFile);
    job.flights = workspace.flights;
    if (!sceneFile.empty() && !job.scenes.empty())
        job.source = SourceLabel::of(job.scenes.front()->name, sceneFile);
    const std::map<int, glm::dvec4> places = workspace.layout.places();
    for (const int id : workspace.layout.viewports())
        job.viewports.push_back({viewportName(workspace.viewports.at(id).view), workspace.shotOf(id), places.at(id)});
    for (const auto& [id, state] : workspace.viewports)
        if (workspace.isPoppedOut(id))
            job.viewports.push_back({viewportName(state.view), workspace.shotOf(id), glm::dvec4(0)});
    return job;
}

SavedExport savedExportOf(const ExportJob& job, const std::string& name) {
    SavedExport saved{{name}, job.options, job.overrides};
    saved.viewport = NamedView::of(name, job.shot, saved.showsViewport() ? KeepList::all().entries : std::set<Keep>());
    return saved;
}

} // namespace oriel
