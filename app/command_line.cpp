#include "app/command_line.h"

#include "core/export/models/model_export.h"
#include "core/export/writers/file_format.h"
#include "core/params/bind.h"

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

/// Those that the command has no place for are refused.
void route(CommandLine& line, Assignments& shotFlags, const Assignment& flag) {
    const Command command = line.options.command;
    ExportOptions scratch;
    Staging staging;
    const Fields own = line.options.fields();
    const Fields exporting = scratch.fields();
    bool applies = false;
    if (const Field* field = findField(own, flag.key)) {
        applies = field->applies();
        field->setText(flag.value);
    } else if (const Field* exportField = findField(exporting, flag.key)) {
        applies = command == Command::Render || command == Command::Save; // checkComplete sees to the second.
        exportField->setText(flag.value);
        line.exportFlags.push_back(flag);
    } else if (ShowSetup show; findField(show.fields(), flag.key)) {
        applies = command == Command::Window || command == Command::Save;
        findField(show.fields(), flag.key)->setText(flag.value);
        line.showFlags.push_back(flag);
    } else {
        applies = command != Command::Info || findField(staging.conventionFields(), flag.key) ||
                  flag.key == keyOf(&VesselOptions::isDrawn) || flag.key == keyOf(&Staging::axes);
        shotFlags.push_back(flag);
    }
    if (!applies)
        throw FieldError(
            flag.key,
            "does not apply to " +
                std::string(std::array{"the window", "oriel render", "oriel save", "oriel info"}.at(size_t(command))));
}

/// Reads the flag at the front, and takes it and its value off the arguments.
Assignment takeFlag(std::span<const std::string>& arguments) {
    const std::string word = arguments.front();
    arguments = arguments.subspan(1);
    const size_t equals = word.find('=');
    const std::string flag = word.substr(0, equals);
    const std::string key = flag == "-o" ? outputFlag : flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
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
    const bool writes = line.options.command == Command::Render || line.options.command == Command::Save;
    if (line.sources.empty() && line.options.command != Command::Window)
        throw UsageError("name a model file, or give --demo");
    if (writes && line.options.output.empty())
        throw UsageError("-o: is missing; name the file to write");
    const ProgramOptions& options = line.options;
    if (options.command == Command::Render && options.exports.empty())
        formatOf(options.output);
    if (options.command == Command::Save && !isSceneFile(options.output) && !isMarksTable(options.output) &&
        !isWritableModel(options.output))
        throw FieldError(outputFlag, inQuotes(options.output) + " must end in .oriel; in " +
                                         joined(writableModelEndings(), ", ") +
                                         " for a model; or in .csv for a table of the marks");
    if (!isSceneFile(options.output) && !(options.saveViewAs + options.saveExportAs).empty())
        throw FieldError(
            keyOf(options.saveViewAs.empty() ? &ProgramOptions::saveExportAs : &ProgramOptions::saveViewAs),
            "needs an output that ends in .oriel");
    if (!options.orientation.empty() && options.orientation != "auto" && options.orientation != "vessel")
        throw FieldError(keyOf(&ProgramOptions::orientation),
                         "expected auto or vessel, not " + inQuotes(options.orientation));
    if (!options.orientation.empty() &&
        (line.overrides.sets(&Staging::transforms) || !options.viewFrom.empty() || !options.saveExportAs.empty()))
        throw FieldError(keyOf(&ProgramOptions::orientation),
                         "cannot be used together with --transform, --view-from or --save-export");
    if (options.command == Command::Info && line.overrides.sets(&Staging::axes) &&
        !line.overrides.sets(&VesselOptions::isDrawn) && options.orientation != "vessel")
        throw FieldError(keyOf(&Staging::axes), "does not apply to oriel info without --vessel");
    if (options.command == Command::Save && options.saveExportAs.empty() && !line.exportFlags.empty())
        throw FieldError(line.exportFlags.front().key, "does not apply to oriel save without --save-export");
    if (!options.room.empty() && (line.overrides.sets(&Aim::position, &Aim::camera, &Aim::standard) ||
                                  !options.viewFrom.empty() || !options.exports.empty()))
        throw FieldError(keyOf(&ProgramOptions::room),
                         "cannot be used together with --position, --camera, --view, --view-from or --exports");
    if (!options.saveFlightAs.empty() && !isSceneFile(options.output))
        throw FieldError(keyOf(&ProgramOptions::saveFlightAs), "needs an output that ends in .oriel");
    if (options.saveFlightAs.empty() && (!options.flightKeys.empty() || options.flightSpeed))
        throw FieldError(options.flightSpeed ? keyOf(&ProgramOptions::flightSpeed) : keyOf(&ProgramOptions::flightKeys),
                         "needs --save-flight");
    if (!options.tracksHead && options.trackerAddress != ProgramOptions().trackerAddress)
        throw FieldError(keyOf(&ProgramOptions::trackerAddress), "needs --track-head");
    if (options.command == Command::Save && !options.showOutputs.empty() && !isSceneFile(options.output))
        throw FieldError(keyOf(&ProgramOptions::showOutputs), "needs an output that ends in .oriel");
    if (options.showOutputs.size() > ShowSetup::mostOutputs)
        throw FieldError(keyOf(&ProgramOptions::showOutputs),
                         "a show has at most " + std::to_string(ShowSetup::mostOutputs) + " outputs");
    if (options.keep && options.saveViewAs.empty())
        throw FieldError(keyOf(&ProgramOptions::keep), "needs --save-view");
    if (!options.exports.empty() && (options.layout || !options.viewFrom.empty()))
        throw FieldError(keyOf(&ProgramOptions::exports), "cannot be used together with --layout or --view-from");
}

} // namespace

bool isMarksTable(const std::filesystem::path& file) {
    return lowerCase(file.extension().string()) == ".csv";
}

Fields ProgramOptions::flightFields() {
    const Condition saving = in(Command::Save);
    return {
        field(saveFlightAs,
              {"save-flight", "Save flight", "NAME",
               "With oriel save: keeps a flight through the keys of --flight-key, or through all saved views."})
            .onlyIf(saving),
        field(flightKeys, {"flight-key", "Key", "VIEW@SECONDS,HOLD,EASING",
                           "A saved view on that flight. After an @ may follow the time to the next key or auto, how "
                           "long it is held, and ease or linear."})
            .onlyIf(saving),
        field(flightSpeed,
              {"flight-speed", "Speed", "length",
               "A second, on legs with no time of their own; automatic gives them about four seconds each."})
            .onlyIf(saving)};
}

Fields ProgramOptions::showFields() {
    using enum Command;
    return {field(showOutputs, {"show-output", "Show output", "SCREEN[=WALL]",
                                "A clean feed of the viewport, or of one wall of its rig, for the screen that the "
                                "desktop calls so. These replace the scene's."})
                .onlyIf(in(Window, Save)),
            field(startsShow, {"start-show", "Start the show", "", "Opens the show outputs with the window."})
                .onlyIf(in(Window)),
            field(tracksHead,
                  {"track-head", "Track the head", "", "Listens for opentrack, which then moves the head in a rig."})
                .onlyIf(in(Window)),
            field(trackerAddress, {"tracker-address", "Listen on", "ADDRESS",
                                   "The IPv4 address of this computer at which the tracker is heard. Anyone who can "
                                   "reach it can move the head."})
                .onlyIf(in(Window))};
}

Fields ProgramOptions::fileFields() {
    using enum Command;
    return {
        field(output, {outputFlag, "Output", "FILE",
                       "The file to write; also -o. It may hold {model}, {folder}, {view}, {frame}, {eye}, {face}, "
                       "{page} and {hints}."})
            .onlyIf(in(Render, Save)),
        field(viewFrom,
              {"view-from", "View from", "PICTURE", "Takes view, look and size from a picture that Oriel exported."})
            .onlyIf(in(Window, Render, Save)),
        field(textureFolders, {"texture-folder", "Texture folder", "FOLDER", "Also looks here for textures."}),
        field(layout, {"layout", "Layout", "", "Arranges the viewports."}).onlyIf(in(Window, Render, Save)),
        field(saveViewAs, {"save-view", "Save view", "NAME", "With oriel save: also keeps the view under this name."})
            .onlyIf(in(Save)),
        field(keep, {"keep", "Keep", "LIST",
                     "What the view of --save-view keeps beside its camera: all, or some of cut, parts, look, time and "
                     "marks. Without it, none."})
            .onlyIf(in(Save)),
        field(saveExportAs, {"save-export", "Save export", "NAME",
                             "With oriel save: keeps this command's flags as an export, under this relative file name. "
                             "They then change the scene itself only with --save-view."})
            .onlyIf(in(Save)),
        field(exports, {"exports", "Exports", "LIST",
                        "With oriel render: makes the scene's saved exports, all or by name, in the folder of -o."})
            .onlyIf(in(Render)),
        field(replacement, {"replace-model", "Replace model", "[@N=]FILE",
                            "Puts a revision in the place of the scene's model, or of its Nth. Edits follow their "
                            "parts, and those that cannot are listed."})
            .onlyIf(in(Render, Save)),
        field(orientation,
              {"orient", "Orient", "auto|vessel",
               "Auto stands the model on its principal axes: the longest upright and the shortest towards the "
               "front, or a round thing on its axis. Vessel stands a pot or a sherd on its fitted axis, "
               "with the rim level."}),
        field(marks,
              {"mark", "Mark", "KIND:X,Y,Z:...=TEXT",
               "Adds a distance, path, angle, radius, area, height, pin or volume through these points; the text is "
               "optional. A volume's points may be followed by :LEVEL or :@MODEL."})
            .onlyIf(in(Window, Render, Save)),
        field(addsStoreyPlans,
              {"storey-plans", "Storey plans", "", "Adds a saved view for each storey: a plan with its own cut."})
            .onlyIf(in(Window, Render, Save)),
        field(addsElevations, {"elevations", "Elevations", "",
                               "Adds saved views: four elevations, and two sections through the middle."})
            .onlyIf(in(Window, Render, Save)),
        field(room, {"room", "Room", "NAME",
                     "Stands the camera in one of a building model's rooms, by its name, number or id."})
            .onlyIf(in(Window, Render, Save)),
        field(listsProperties,
              {"properties", "Properties", "", "With oriel info: also lists each part's class, id and properties."})
            .onlyIf(in(Info)),
        field(json, {"json", "JSON", "", "With oriel info: prints JSON."}).onlyIf(in(Info)),
        deviceField(device).onlyIf(in(Window, Render))};
}

const std::vector<OptionGroup>& optionGroups() {
    static ProgramOptions program;
    static Shot shot;
    static ShowSetup show;
    static ExportOptions exporting;
    static const Preset* preset = nullptr;
    static std::vector<AnyProjection> projections = AnyProjection::all();
    static const std::vector<OptionGroup> groups = [] {
        std::vector<OptionGroup> all = {
            {"files", "Files", program.fileFields()},
            {"camera", "Placement", shot.view.placementFields() + shot.view.rangeFields()},
            {"camera",
             "Projection",
             {shot.view.projection.kindField(), presetField(preset), shot.view.lensFields().back()}}};
        for (AnyProjection& projection : projections)
            all.push_back({"lenses", "With --projection " + std::string(projection->name()), projection->fields()});
        all.insert(all.end(), {{"stereo", "Stereo", shot.view.stereo.fields()},
                               {"look", "Look", shot.view.shadingFields() + shot.look.fields()},
                               {"linework", "Linework", shot.view.lineFields() + shot.view.annotationFields()},
                               {"finds", "Finds", shot.view.reliefFields() + shot.view.vessel.fields()},
                               {"scene", "Scene", shot.staging.fields() + shot.markStyle.fields()},
                               {"pictures", "Pictures",
                                exporting.pictureFields() + exporting.pageFields() + exporting.calibrationFields() +
                                    exporting.fileFields()},
                               {"films", "Many pictures", exporting.batchFields()},
                               {"films", "Flights", program.flightFields()},
                               {"shows", "Shows", program.showFields() + show.fields()},
                               {"sheets", "Sheets", exporting.sheet.fields()},
                               {"maps", "Maps", exporting.map.fields() + shot.view.map.fields()}});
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
    Assignments shotFlags;
    if (!arguments.empty() && commands.contains(arguments.front()))
        line.options.command = commands.at(std::exchange(arguments, arguments.subspan(1)).front());
    for (bool onlyFiles = false; !arguments.empty();) {
        const std::string& word = arguments.front();
        if (!onlyFiles && questions.contains(word))
            return {{questions.at(word)}};
        if (const std::string_view asking = "--help="; !onlyFiles && word.starts_with(asking))
            return {{.command = Command::Help, .helpTopic = word.substr(asking.size())}};
        if (word.empty())
            throw UsageError("an empty argument is not a file name");
        if (onlyFiles || !word.starts_with('-') || word == "--demo") {
            line.sources.push_back({word == "--demo" && !onlyFiles ? "" : word});
        } else if (word == "--") {
            onlyFiles = true;
        } else {
            route(line, shotFlags, takeFlag(arguments));
            continue;
        }
        arguments = arguments.subspan(1);
    }
    for (ModelSource& source : line.sources)
        for (const std::string& folder : line.options.textureFolders)
            source.textureFolders.push_back(std::filesystem::absolute(folder));
    line.overrides = Overrides(shotFlags);
    checkComplete(line);
    return line;
}

} // namespace oriel
