#pragma once

#include "core/export/job/export_options.h"
#include "core/raster/gl/device.h"
#include "core/view/overrides.h"
#include "core/workspace/opening.h"

namespace oriel {

enum class Command { Window, Render, Save, Info, Help, Reference, Completions, Translatables, Version };

/// Flags that belong to no view and no export.
struct ProgramOptions {
    Command command = Command::Window;
    std::string output;
    std::string viewFrom;
    Texts textureFolders;
    std::optional<LayoutPreset> layout;
    std::string saveViewAs;
    std::optional<KeepList> keep;
    std::string saveExportAs;
    std::string exports;
    std::string replacement;
    std::string orientation; ///< "auto", or empty.
    Marks marks;
    bool addsStoreyPlans = false;
    bool addsElevations = false;
    std::string room;
    std::string saveFlightAs;
    std::vector<FlightKey> flightKeys;
    std::optional<GroundLength> flightSpeed;
    std::vector<ShowOutput> showOutputs;

    bool startsShow = false;
    bool tracksHead = false;
    std::string trackerAddress = "127.0.0.1";
    bool json = false;
    bool listsProperties = false;
    std::optional<Device> device;
    std::string helpTopic;

    Fields fileFields();
    Fields flightFields();
    Fields showFields();
    Fields fields() { return fileFields() + flightFields() + showFields(); }

private:
    Condition in(auto... commands) {
        return {[=, this] { return ((command == commands) || ...); }};
    }
};

struct CommandLine {
    ProgramOptions options;
    std::vector<ModelSource> sources;
    Overrides overrides;
    Assignments exportFlags;
    Assignments showFlags;
};

bool isMarksTable(const std::filesystem::path& file);

/// Checks all that can be checked without reading a file. Throws UsageError.
CommandLine parseCommandLine(std::span<const std::string> arguments);

struct OptionGroup {
    std::string_view topic; ///< For `--help=`.
    std::string title;
    Fields fields;
};

/// Every flag, with its default value. A key may be in the groups of several projections.
const std::vector<OptionGroup>& optionGroups();

} // namespace oriel
