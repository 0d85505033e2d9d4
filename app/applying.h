#pragma once

#include "app/command_line.h"

/// Puts a command line's flags on what was opened. They throw Error.
namespace oriel {

/// Applies --replace-model and --mark.
void applyContentFlags(Opened& opened, const CommandLine& line);

/// Takes the view from the picture of --view-from, and returns that picture's own options.
ExportOptions applyViewFrom(Opened& opened, const CommandLine& line);

/// Throws ModelMismatch for a flag that names a node or a clip that the models lack.
void checkNames(const Scenes& scenes, const Overrides& overrides);

/// The flags of view, look and scene, to the active viewport; and then --layout and --save-view.
void applyFlags(Opened& opened, const CommandLine& line);

/// Applies --save-flight, and the flags of shows.
void applyShowFlags(Opened& opened, const CommandLine& line);

} // namespace oriel
