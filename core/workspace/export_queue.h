#pragma once

#include "core/export/export.h"
#include "core/workspace/exporting.h"

namespace oriel {

/// Saved exports, made one after another into a folder. One that fails does not stop the rest.
class ExportQueue {
public:
    struct Outcome {
        std::string name;
        ExportResult result = {};
        std::string failure = {}; ///< Empty for success.
    };

    /// `scene` is a job of the scene's active viewport, whose overrides go on top of each export's own; as do
    /// `pictureFlags`. All files are planned at once, so that no two exports write the same one.
    ExportQueue(const ExportJob& scene, std::span<const SavedExport> exports, const std::filesystem::path& folder,
                const Assignments& pictureFlags = {});

    size_t size() const { return m_entries.size(); }
    /// The planned files that are there already.
    std::vector<std::filesystem::path> existingFiles() const;
    /// What is worth knowing before an export starts.
    Texts notesOn(size_t index) const { return m_entries.at(index).plan ? m_entries[index].plan->notes : Texts(); }
    /// Throws only Cancelled.
    Outcome run(size_t index, TileRenderer& renderer, const Progress& progress) const;

private:
    struct Entry {
        Outcome outcome;
        std::optional<ExportPlan> plan = {};
    };

    std::vector<Entry> m_entries;
};

/// For `all`, or names with commas between them; an ending may be left out. Throws ModelMismatch.
std::vector<SavedExport> exportsNamed(const Workspace& workspace, const std::string& list);

} // namespace oriel
