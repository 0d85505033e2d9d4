#pragma once

#include "core/document/opening.h"
#include "core/export/job/export_options.h"

namespace oriel {

enum class Command { Window, Render, Save, Info, Help, Reference, Completions, Translatables, Version };

/// Flags that belong to no view and no export.
struct ProgramOptions {
    std::string output;
    std::string viewFrom;
    Texts textureFolders;
    std::optional<LayoutPreset> layout;
    std::string saveViewAs;
    bool json = false;

    Fields fields();
};

struct CommandLine {
    Command command = Command::Window;
    std::vector<ModelSource> sources;
    ProgramOptions options;
    Assignments shotFlags;
    Assignments exportFlags;
};

/// Checks all that can be checked without reading a file. Throws UsageError.
CommandLine parseCommandLine(std::span<const std::string> arguments);

struct OptionGroup {
    std::string title;
    Fields fields;
};

/// Every flag, with its default value. A key may be in the groups of several projections.
const std::vector<OptionGroup>& optionGroups();

/// Applies --view-from, and leaves the other flags to the caller. Returns the picture's own options.
ExportOptions applyViewFrom(Opened& opened, const CommandLine& line);
/// Applies all flags to the active viewport and the document. Throws Error.
void applyFlags(Opened& opened, const CommandLine& line);
/// Throws FieldError for a flag that names a node or a clip that the models lack.
void checkNames(const Scenes& scenes, const Assignments& flags);

} // namespace oriel
