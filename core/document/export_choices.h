#pragma once

#include "core/document/document_exports.h"
#include "core/document/export_presets.h"

namespace oriel {

/// What the user has chosen for exporting a document's active viewport. Each projection has choices of its own, so that
/// a plan's scale does not end up on a panorama; another model starts afresh.
class ExportChoices {
public:
    explicit ExportChoices(const Document& document);

    const ExportOptions& options() const { return m_choice.options; }
    /// As the options and the viewport have it.
    Product product() const;
    /// Into exportPresets: the last that was chosen.
    std::optional<size_t> preset() const { return m_choice.preset; }
    /// Whether the options are no longer the preset's.
    bool hasLeftPreset() const;
    /// The file ending, without its dot, that a preset calls for or the last export had; or empty.
    const std::string& ending() const { return m_choice.ending; }
    void keepEnding(const std::string& ending) { m_choice.ending = ending; }
    /// That of the name which now stands in the dialog, with its dot.
    void noteTypedEnding(const std::string& ending) { m_typedEnding = ending; }

    // Those of them apply that suit the viewport.
    Fields pictureFields();
    Fields motionFields();
    Fields fileFields();
    Fields sheetFields();

    Fields mapFields() { return m_choice.options.map.fields(); }
    /// All of them, with the views.
    Fields fields() {
        return pictureFields() + m_choice.options.batchFields() + fileFields() + sheetFields() + mapFields();
    }
    /// `setFields` sets some of those. Passes on what it throws.
    void edit(const std::function<void()>& setFields);
    /// The caller gives the viewport the preset's view.
    void choosePreset(size_t index);
    /// Starts afresh from the first preset for it, and returns that.
    size_t chooseProduct(Product product);
    void chooseViews(const ViewList& views);
    /// As a video, unless a film is being made already.
    void chooseFlight(const std::string& flight);
    void chooseSheet(const SheetOptions& sheet) { m_choice.options.sheet = sheet; }
    /// For changing a saved export. The caller gives the viewport its view.
    void takeFrom(const SavedExport& saved);
    /// Forgets those of its flags that no option shows.
    void leaveSavedExport() { m_choice.overrides = {}; }
    bool viewportShows(const Preset& preset) const;
    /// Whether the viewport must be made orthographic, for a true scale.
    bool needsParallelViewport() const;

    /// Returns what puts the choices back as they are now.
    std::function<void()> restorer() {
        return [this, choice = m_choice] { m_choice = choice; };
    }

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
    /// What was typed for the title block comes back with each kind of sheet; at first, what a saved export has.
    void restoreTitleBlock();

    const Document& m_document;
    Choice m_choice;
    std::string m_projection; ///< To which the choice belongs.
    std::map<std::string, Choice> m_otherChoices;
    std::filesystem::path m_model;
    std::string m_typedEnding;
    std::optional<SheetOptions> m_titled; ///< The last that had words for the title block.
};

} // namespace oriel
