#include "app/command_line.h"

#include "core/export/metadata/metadata.h"
#include "core/export/writers/file_format.h"
#include "core/params/bind.h"
#include "core/view/frame.h"

namespace oriel {
namespace {

const Field* findOption(std::string_view key) {
    for (const OptionGroup& group : optionGroups())
        if (const Field* field = findField(group.fields, key))
            return field;
    return nullptr;
}

size_t editDistance(std::string_view one, std::string_view other) {
    std::vector<size_t> row(other.size() + 1);
    for (size_t index = 0; index < row.size(); ++index)
        row[index] = index;
    for (const char letter : one) {
        size_t diagonal = row[0]++;
        for (size_t index = 1; index < row.size(); ++index)
            diagonal = std::exchange(row[index], std::min({row[index] + 1, row[index - 1] + 1,
                                                           diagonal + (letter == other[index - 1] ? 0 : 1)}));
    }
    return row.back();
}

[[noreturn]] void refuseUnknown(const std::string& flag, const std::string& key) {
    std::pair<size_t, std::string> nearest(3, "");
    for (const OptionGroup& group : optionGroups())
        for (const Field& field : group.fields)
            nearest = std::min(nearest, {editDistance(key, field.key), std::string(field.key)});
    throw UsageError(withoutControls(flag) + ": is not an option" +
                     (nearest.second.empty() ? "; see oriel --help" : "; did you mean --" + nearest.second + "?"));
}

void route(CommandLine& line, const Assignment& flag) {
    ExportOptions scratch;
    const Fields own = line.options.fields();
    const Fields exporting = scratch.fields();
    const std::map<Command, Texts> ownKeys = {
        {Command::Window, {"view-from", "texture-folder", "layout"}},
        {Command::Render, {"output", "view-from", "texture-folder", "layout"}},
        {Command::Save, {"output", "view-from", "texture-folder", "layout", "save-view"}},
        {Command::Info, {"json", "texture-folder"}}};
    bool applies = line.command != Command::Info || flag.key == "units" || flag.key == "up-axis";
    if (const Field* field = findField(own, flag.key)) {
        applies = std::ranges::count(ownKeys.at(line.command), flag.key) > 0;
        field->setText(flag.value);
    } else if (const Field* exportField = findField(exporting, flag.key)) {
        applies = line.command == Command::Render;
        exportField->setText(flag.value);
        line.exportFlags.push_back(flag);
    } else {
        Shot shot;
        if (const Fields fields = Fields{shot.view.projection.kindField()} + shot.look.fields() +
                                  shot.staging.fields() + shot.view.placementFields() + shot.view.rangeFields() +
                                  shot.view.stereo.fields() + shot.view.shadingFields();
            findField(fields, flag.key))
            findField(fields, flag.key)->setText(flag.value);
        line.shotFlags.push_back(flag);
    }
    if (!applies)
        throw FieldError(flag.key,
                         "does not apply to " +
                             std::string(std::array{"the window", "oriel render", "oriel save", "oriel info"}.at(
                                 size_t(line.command))));
}

/// Reads the flag at the front, and takes it and its value off the arguments.
Assignment takeFlag(std::span<const std::string>& arguments) {
    const std::string word = arguments.front();
    arguments = arguments.subspan(1);
    const size_t equals = word.find('=');
    const std::string flag = word.substr(0, equals);
    const std::string key = flag == "-o" ? "output" : flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
    const Field* field = findOption(key);
    if (!field || (flag != "-o" && flag != "--" + key))
        refuseUnknown(flag, key);
    if (equals != std::string::npos)
        return {key, word.substr(equals + 1)};
    const std::string next = arguments.empty() ? "" : lowerCase(arguments.front());
    if (field->kind == FieldKind::Switch && next != "on" && next != "off" && next != "auto")
        return {key, "on"};
    if (arguments.empty() || next.starts_with("--"))
        throw FieldError(key, "needs a value");
    return {key, std::exchange(arguments, arguments.subspan(1)).front()};
}

void checkComplete(const CommandLine& line) {
    const bool writes = line.command == Command::Render || line.command == Command::Save;
    if (line.sources.empty() && line.command != Command::Window)
        throw UsageError("name a model file, or give --demo");
    if (writes && line.options.output.empty())
        throw UsageError("-o: is missing; name the file to write");
    if (line.command == Command::Render)
        formatOf(line.options.output);
    if (line.command == Command::Save && !isSceneFile(line.options.output))
        throw FieldError("output", inQuotes(line.options.output) + " must end in .oriel");
}

} // namespace

Fields ProgramOptions::fields() {
    return {
        field(output, {"output", "Output", "FILE",
                       "The file to write; also -o. It may hold {model}, {view}, {frame}, {eye} and {face}."}),
        field(viewFrom,
              {"view-from", "View from", "PICTURE", "Takes view, look and size from a picture that Oriel exported."}),
        field(textureFolders, {"texture-folder", "Texture folder", "FOLDER", "Also looks here for textures."}),
        field(layout, {"layout", "Layout", "", "Arranges the viewports."}),
        field(saveViewAs, {"save-view", "Save view", "NAME", "With oriel save: also keeps the view under this name."}),
        field(json, {"json", "JSON", "", "With oriel info: prints JSON."})};
}

const std::vector<OptionGroup>& optionGroups() {
    static ProgramOptions program;
    static Shot shot;
    static ExportOptions exporting;
    static std::string preset;
    static std::vector<AnyProjection> projections = AnyProjection::all();
    static const std::vector<OptionGroup> groups = [] {
        Field presets = field(preset, {"preset", "Preset", "", "Sets projection, lens and stereo at once."});
        presets.kind = FieldKind::Choice;
        for (const Preset& entry : viewPresets())
            presets.choices.emplace_back(entry.name);
        std::vector<OptionGroup> all = {
            {"Files", program.fields()},
            {"Placement", shot.view.placementFields() + shot.view.rangeFields()},
            {"Projection", {shot.view.projection.kindField(), presets, shot.view.lensFields().back()}}};
        for (AnyProjection& projection : projections)
            all.push_back({"With --projection " + std::string(projection->name()), projection->fields()});
        all.insert(all.end(),
                   {{"Stereo", shot.view.stereo.fields()},
                    {"Look", shot.view.shadingFields() + shot.look.fields()},
                    {"Scene", shot.staging.fields()},
                    {"Pictures", exporting.pictureFields() + exporting.pageFields() + exporting.fileFields()},
                    {"Many pictures", exporting.batchFields()}});
        return all;
    }();
    return groups;
}

CommandLine parseCommandLine(std::span<const std::string> arguments) {
    const std::map<std::string, Command> commands = {
        {"render", Command::Render}, {"save", Command::Save}, {"info", Command::Info}};
    const std::map<std::string, Command> questions = {{"-h", Command::Help},
                                                      {"--help", Command::Help},
                                                      {"--help=markdown", Command::Reference},
                                                      {"--help=words", Command::Completions},
                                                      {"--help=texts", Command::Translatables},
                                                      {"--version", Command::Version}};
    CommandLine line;
    if (!arguments.empty() && commands.contains(arguments.front()))
        line.command = commands.at(std::exchange(arguments, arguments.subspan(1)).front());
    for (bool onlyFiles = false; !arguments.empty();) {
        const std::string& word = arguments.front();
        if (!onlyFiles && questions.contains(word))
            return {questions.at(word)};
        if (word.empty())
            throw UsageError("an empty argument is not a file name");
        if (onlyFiles || !word.starts_with('-') || word == "--demo") {
            line.sources.push_back({word == "--demo" && !onlyFiles ? "" : word});
        } else if (word == "--") {
            onlyFiles = true;
        } else {
            route(line, takeFlag(arguments));
            continue;
        }
        arguments = arguments.subspan(1);
    }
    for (ModelSource& source : line.sources)
        for (const std::string& folder : line.options.textureFolders)
            source.textureFolders.push_back(std::filesystem::absolute(folder));
    checkComplete(line);
    return line;
}

void checkNames(const Scenes& scenes, const Assignments& flags) {
    Staging staging;
    const Fields fields = staging.fields();
    for (const Assignment& flag : flags)
        if (const Field* field = findField(fields, flag.key))
            field->setText(flag.value);
    if (staging == Staging())
        return;
    const Stage stage(scenes, staging);
    if (stage.unmatched().empty())
        return;
    const auto& [flag, name] = stage.unmatched().front();
    throw FieldError(flag, "the model has no " + std::string(flag == "animation" ? "clip" : "node") + " called " +
                               inQuotes(name) + "; oriel info lists them");
}

ExportOptions applyViewFrom(Opened& opened, const CommandLine& line) {
    Workspace& workspace = opened.workspace;
    if (line.options.viewFrom.empty())
        return {};
    std::vector<std::filesystem::path> folders;
    for (const ModelSource& model : workspace.models)
        folders.push_back(model.file.parent_path());
    const Recipe recipe = recipeInPicture(line.options.viewFrom, folders);
    workspace.setShot(opened.activeViewport, recipe.shot);
    return recipe.options;
}

void applyFlags(Opened& opened, const CommandLine& line) {
    applyViewFrom(opened, line);
    Workspace& workspace = opened.workspace;
    const Scenes scenes = scenesOf(workspace, opened.library);
    checkNames(scenes, line.shotFlags);
    Shot shot{workspace.viewports.at(opened.activeViewport).view, workspace.look, workspace.staging};
    applyAssignments(shot, line.shotFlags, Stage(scenes, shot.staging), workspace.savedViews);
    workspace.setShot(opened.activeViewport, shot);
    const auto stage = std::make_shared<const Stage>(scenes, shot.staging);
    if (!line.shotFlags.empty())
        makeFrame(stage, shot.view, shot.look, {16, 9}); // Refuses an impossible camera.
    if (line.options.layout)
        workspace.arrange(*line.options.layout, opened.activeViewport, *stage);
    if (!line.options.saveViewAs.empty())
        workspace.saveView(line.options.saveViewAs, shot.view);
}

} // namespace oriel
