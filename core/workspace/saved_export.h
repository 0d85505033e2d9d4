#pragma once

#include "core/export/job/export_options.h"
#include "core/view/overrides.h"

namespace oriel {

/// An export that a scene holds, to be made again into any folder.
struct SavedExport {
    /// The viewport as it was: the picture's view, or that from which standard views take their lens. Its name is the
    /// export's, and the pattern of its files' names.
    NamedView viewport;
    ExportOptions options = {};
    Overrides overrides = {};

    const std::string& name() const { return viewport.name; }
    /// Whether the picture is of that viewport, and not of views that the options name.
    bool showsViewport() const;
    /// Throws FieldError for a name with no known ending, or one that could leave the folder.
    void checkNames() const;
    bool operator==(const SavedExport&) const = default;
};

} // namespace oriel
