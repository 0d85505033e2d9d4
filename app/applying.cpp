#include "app/applying.h"

#include "core/export/metadata/metadata.h"
#include "core/scene/stage/orienting.h"
#include "core/view/building_views.h"
#include "core/view/clouds/colouring.h"
#include "core/view/finds/opened_vessel.h"
#include "core/view/walking.h"

#include <map>

namespace oriel {

namespace {

void replaceModel(Opened& opened, const std::string& replacement) {
    std::vector<ModelSource>& models = opened.workspace.models;
    const size_t equals = replacement.find('=');
    const auto number = replacement.starts_with('@') && equals != std::string::npos
                            ? parseNumber(replacement.substr(1, equals - 1))
                            : std::nullopt;
    if (number ? !(*number >= 1 && *number <= double(models.size())) : models.size() != 1)
        throw ModelMismatch(keyOf(&ProgramOptions::replacement),
                            "the scene has " + std::to_string(models.size()) + " models; say which one, as in @1=FILE");
    ModelSource& source = models[size_t(number.value_or(1)) - 1];
    const ModelSource before =
        std::exchange(source, {number ? replacement.substr(equals + 1) : replacement, source.textureFolders});
    if (std::ranges::count(models, before) == 0)
        opened.library.erase(before);
    opened.library[source] = loadModel(source);
}

void applyBuildingFlags(Opened& opened, const ProgramOptions& options, const Stage& stage) {
    Workspace& workspace = opened.workspace;
    try {
        if (options.addsStoreyPlans)
            workspace.addStoreyPlans(stage);
    } catch (const Error& error) {
        throw ModelMismatch(keyOf(&ProgramOptions::addsStoreyPlans), error.what());
    }
    if (options.addsElevations)
        workspace.addElevations(stage);
    try {
        if (const View& view = workspace.viewports.at(opened.activeViewport).view; !options.room.empty())
            workspace.setView(opened.activeViewport,
                              standingOn(view, stage, 1, freeStandpointIn(stage, findRoom(stage, options.room))));
    } catch (const Error& error) {
        throw ModelMismatch(keyOf(&ProgramOptions::room), error.what());
    }
}

} // namespace

void applyContentFlags(Opened& opened, const CommandLine& line) {
    Workspace& workspace = opened.workspace;
    if (!line.options.replacement.empty())
        replaceModel(opened, line.options.replacement);
    // The points are where they are once the other flags have moved the models.
    Staging staging = workspace.staging;
    line.overrides.assignTo(staging.fields());
    if (line.options.orientation == "vessel") {
        const Stage lying(scenesOf(workspace, opened.library), staging);
        const Staging standing = blamingFlag(keyOf(&ProgramOptions::orientation), standingOnAxis, lying);
        workspace.staging.transforms = staging.transforms = standing.transforms;
        workspace.staging.axes = staging.axes = standing.axes;
    } else if (!line.options.orientation.empty()) {
        const Stage tilted(scenesOf(workspace, opened.library), staging);
        workspace.staging.transforms = staging.transforms = Orienter(tilted, {}).onPrincipalAxes().transforms;
    }
    if (line.options.addsStoreyPlans || line.options.addsElevations || !line.options.room.empty())
        applyBuildingFlags(opened, line.options, Stage(scenesOf(workspace, opened.library), staging));
    for (Mark mark : line.options.marks) {
        if (mark.base.model && (*mark.base.model >= workspace.models.size() || workspace.models.size() < 2))
            throw ModelMismatch(keyOf(&ProgramOptions::marks), "a volume against model " +
                                                                   std::to_string(*mark.base.model + 1) +
                                                                   " needs that model and another, and the scene has " +
                                                                   std::to_string(workspace.models.size()));
        mark.attach(Stage(scenesOf(workspace, opened.library), staging));
        workspace.marks.push_back(mark);
    }
}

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
    const std::map<std::string, std::string> things = {{keyOf(&Staging::animation), "clip"},
                                                       {keyOf(&Staging::materials), "material"},
                                                       {keyOf(&Staging::variant), "variant"}};
    throw ModelMismatch(flag, "the model has no " + (things.contains(flag) ? things.at(flag) : "node") + " called " +
                                  inQuotes(name) + "; oriel info lists them");
}

void applyShowFlags(Opened& opened, const CommandLine& line) {
    Workspace& workspace = opened.workspace;
    const ProgramOptions& options = line.options;
    if (!options.saveFlightAs.empty()) {
        Flight flight = options.flightKeys.empty() ? Flight::through(options.saveFlightAs, workspace.savedViews)
                                                   : Flight{options.saveFlightAs, options.flightKeys};
        if (options.flightSpeed)
            flight.speed = options.flightSpeed->inUnitsOf(
                Stage(scenesOf(workspace, opened.library), workspace.staging).metresPerUnit());
        if (flight.keys.empty())
            throw ModelMismatch(keyOf(&ProgramOptions::saveFlightAs),
                                "no view has been saved yet; --save-view does that");
        try {
            workspace.saveFlight(flight);
        } catch (const Error& error) {
            throw ModelMismatch(keyOf(&ProgramOptions::flightKeys), error.what());
        }
    }

    for (const auto& [key, value] : line.showFlags)
        findField(workspace.show.fields(), key)->setText(value);
    if (!options.showOutputs.empty())
        workspace.show.outputs = options.showOutputs;
    for (size_t index = 0; index < options.showOutputs.size(); ++index)
        try {
            workspace.show.outputs[index].viewport = opened.activeViewport;
            options.showOutputs[index].partOf(workspace.viewports.at(opened.activeViewport).view);
        } catch (const Error& error) {
            throw ModelMismatch(keyOf(&ProgramOptions::showOutputs), error.what());
        }
}

void applyFlags(Opened& opened, const CommandLine& line) {
    Workspace& workspace = opened.workspace;
    const Scenes scenes = scenesOf(workspace, opened.library);
    checkNames(scenes, line.overrides);
    Shot shot = workspace.shotOf(opened.activeViewport);
    shot.staging = workspace.staging; // Without the viewport's own hidden models.
    const std::optional<std::string> colouredBy = shot.look.colourBy;
    line.overrides.applyTo(shot, Stage(scenes, shot.staging), workspace.savedViews);
    if (const auto missing = missingField(shot.look, scenes); missing && shot.look.colourBy != colouredBy)
        throw ModelMismatch(keyOf(&Look::colourBy), *missing);
    shot.staging.makeLasting(scenes);
    if (std::ranges::any_of(shot.staging.axes, &VesselAxis::isToBeFitted))
        shot.staging = blamingFlag(keyOf(&Staging::axes), withAxisStored, Stage(scenes, shot.staging));
    workspace.setShot(opened.activeViewport, shot);
    workspace.showMarks(shot.marks);
    workspace.markStyle = shot.markStyle;
    const auto stage = std::make_shared<const Stage>(scenes, shot.staging);
    if (!line.overrides.empty())
        makeFrame(stage, shot.view, shot.look, {16, 9}); // Refuses an impossible camera.
    if (line.options.layout)
        workspace.arrange(*line.options.layout, opened.activeViewport, *stage);
    if (const std::string& name = line.options.saveViewAs; !name.empty())
        workspace.saveView(NamedView::of(name, workspace.shotOf(opened.activeViewport),
                                         line.options.keep.value_or(KeepList()).entries));
}

} // namespace oriel
