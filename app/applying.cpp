#include "app/applying.h"

#include "core/export/metadata/metadata.h"

namespace oriel {

ExportOptions applyViewFrom(Opened& opened, const CommandLine& line) {
    Workspace& workspace = opened.workspace;
    if (line.options.viewFrom.empty())
        return {};
    const Recipe recipe = recipeInPicture(line.options.viewFrom, workspace.modelFolders());
    workspace.setShot(opened.activeViewport, recipe.shot);
    return recipe.options;
}

void checkNames(const Scenes& scenes, const Overrides& overrides) {
    Staging staging;
    overrides.assignTo(staging.fields());
    if (staging == Staging())
        return;
    const Stage stage(scenes, staging);
    if (stage.unmatched().empty())
        return;
    const auto& [flag, name] = stage.unmatched().front();
    throw ModelMismatch(flag, "the model has no " + std::string(flag == keyOf(&Staging::animation) ? "clip" : "node") +
                                  " called " + inQuotes(name) + "; oriel info lists them");
}

void applyFlags(Opened& opened, const CommandLine& line) {
    Workspace& workspace = opened.workspace;
    const Scenes scenes = scenesOf(workspace, opened.library);
    checkNames(scenes, line.overrides);
    Shot shot{workspace.viewports.at(opened.activeViewport).view, workspace.look, workspace.staging};
    line.overrides.applyTo(shot, Stage(scenes, shot.staging), workspace.savedViews);
    shot.staging.makeLasting(scenes);
    workspace.setShot(opened.activeViewport, shot);
    const auto stage = std::make_shared<const Stage>(scenes, shot.staging);
    if (!line.overrides.empty())
        makeFrame(stage, shot.view, shot.look, {16, 9}); // Refuses an impossible camera.
    if (line.options.layout)
        workspace.arrange(*line.options.layout, opened.activeViewport, *stage);
    if (!line.options.saveViewAs.empty())
        workspace.saveView(line.options.saveViewAs, shot.view);
}

} // namespace oriel
