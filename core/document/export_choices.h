#pragma once

#include "core/document/exporting.h"

namespace oriel {

struct ExportPreset {
    const char* label;
    Assignments options;
    const char* ending = "";
    const Preset* view = nullptr;
};

const std::vector<ExportPreset>& exportPresets();

/// What the user has chosen for exporting a document's active viewport. Each projection has choices of its own, so that
/// a plan's scale does not end up on a panorama; another model starts afresh.
class ExportChoices {
public:
    explicit ExportChoices(const Document& document);

    const ExportOptions& options() const { return m_choice.options; }
    /// Into exportPresets; empty once the options are no longer the preset's.
    std::optional<size_t> preset() const { return m_choice.preset; }
    /// The file ending, without its dot, that a preset calls for or the last export had; or empty.
    const std::string& ending() const { return m_choice.ending; }
    void keepEnding(const std::string& ending) { m_choice.ending = ending; }

    Fields pictureFields();
    Fields batchFields() { return m_choice.options.batchFields(); }
    Fields fileFields() { return m_choice.options.fileFields(); }
    /// `setFields` sets some of those. Passes on what it throws.
    void edit(const std::function<void()>& setFields);
    /// The caller gives the viewport the preset's view.
    void choosePreset(size_t index);
    void chooseViews(const ViewList& views);
    /// For changing a saved export. The caller gives the viewport its view.
    void takeFrom(const SavedExport& saved);
    /// Whether the viewport must be made orthographic, for a true scale.
    bool needsParallelViewport() const;

    /// Call when the models or the active view have changed; `takesAlong` keeps the present choices for its new
    /// projection. Returns whether they are now other ones.
    bool followDocument(bool takesAlong);

    ExportJob job(const std::string& output) const;
    /// One that is free in the folder, since a scan's texture often has just the model's name.
    std::filesystem::path suggestedFile(const std::filesystem::path& folder) const;

private:
    struct Choice {
        ExportOptions options;
        std::optional<Background> background;
        std::optional<size_t> preset;
        std::string ending;
        const Preset* view = nullptr; ///< Of the last preset that had one.
        Overrides overrides = {};     ///< Of a saved export that was taken up.
    };

    const View& activeView() const;
    bool viewportShows(const Preset& preset) const;

    const Document& m_document;
    Choice m_choice;
    std::string m_projection; ///< To which the choice belongs.
    std::map<std::string, Choice> m_otherChoices;
    std::filesystem::path m_model;
};

} // namespace oriel
