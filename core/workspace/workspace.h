#pragma once

#include "core/view/film/flight.h"
#include "core/view/shot.h"
#include "core/view/show/show_setup.h"
#include "core/workspace/layout.h"
#include "core/workspace/saved_export.h"

#include <filesystem>
#include <set>

namespace oriel {

struct ModelSource {
    std::filesystem::path file; ///< Empty for the demo scene.
    std::vector<std::filesystem::path> textureFolders = {};

    auto operator<=>(const ModelSource&) const = default;
};

struct ViewportState {
    View view;
    bool isLinked = false; ///< Linked viewports share one placement.
    bool showsGrid = false;
    std::set<uint32_t> hiddenModels = {};
    bool showsDomeGuides = false;

    /// Whether it is one of those that each show another model under one camera.
    bool isComparing() const { return isLinked && !hiddenModels.empty(); }
    bool operator==(const ViewportState&) const = default;
};

enum class LayoutPreset { Single, Two, Quad, Tour };
Texts namesOf(LayoutPreset);

/// All that a scene file holds. Viewports that are not in the layout have windows of their own.
struct Workspace {
    static constexpr size_t mostViewports = 16;

    std::vector<ModelSource> models;
    Look look;
    Staging staging;
    std::map<int, ViewportState> viewports = {{0, {}}};
    Layout layout;
    std::vector<NamedView> savedViews;
    std::vector<SavedExport> savedExports;
    Marks marks;
    MarkStyle markStyle;
    std::vector<Flight> flights;
    ShowSetup show;

    std::vector<std::filesystem::path> modelFolders() const;
    Shot shotOf(int viewport) const;
    /// Sets the viewport's view, and the look and staging of all; but not the marks.
    void setShot(int viewport, const Shot& shot);
    /// Moves the viewports that are linked with it too.
    void setView(int viewport, const View& view);
    /// A viewport that joins takes the placement of those already linked.
    void toggleLink(int viewport);
    /// Shows just these marks. Others are hidden and not lost, and any that have been deleted come back.
    void showMarks(const Marks& shown);

    /// Replaces a view of the same name.
    void saveView(NamedView view);
    /// Leaves views of the same names as they are, and returns how many it has added. Throws Error.
    size_t addStoreyPlans(const Stage& stage);
    /// Likewise.
    size_t addElevations(const Stage& stage);
    /// Those whose names are free. Returns their number.
    size_t addViews(std::span<const NamedView> views);
    /// Gives the viewport a saved view, and the scene what that keeps.
    void recall(const NamedView& saved, int viewport);
    /// Saved exports and flights follow. Throws Error if the name is empty or taken.
    void renameView(size_t index, const std::string& name);
    /// Flights lose their keys of it.
    void deleteView(size_t index);
    /// Replaces a flight of the same name. Throws Error for a key whose view is not there.
    void saveFlight(const Flight& flight);
    /// Saved exports follow. Throws Error if the name is empty or taken.
    void renameFlight(size_t index, const std::string& name);
    /// `stem`, with the lowest number from `first` after it that no saved view has.
    std::string freeViewName(const std::string& stem, int first) const;
    /// Replaces an export of the same name. Throws FieldError.
    void saveExport(const SavedExport& saved);

    /// The scene's own, and those that saved views and exports keep.
    void forEachStaging(const std::function<void(Staging&)>& use);
    void forEachLook(const std::function<void(Look&)>& use);
    /// The paths of warp meshes and sounds, where there are any.
    void forEachSideFile(const std::function<void(std::string&)>& use);
    void forEachMarkList(const std::function<void(Marks&)>& use);
    void removeModel(uint32_t model);
    /// Unless there are sections already, cuts the stage where plans are cut, for no viewport so far.
    void cutForPlan(const Stage& stage);
    /// `stage` has the workspace's sections. The viewport is then cut. Throws FieldError.
    void addSection(int viewport, const Stage& stage);
    void addSection(int viewport, const Section& section);

    /// Returns the new viewport, which starts as a copy; or the same one when there is no room for more.
    int split(int viewport, bool sideBySide);
    /// The layout's last viewport stays.
    void close(int viewport);
    void swap(int one, int other);
    void popOut(int viewport);
    void putBack(int viewport);
    bool isPoppedOut(int viewport) const;
    /// The new viewports derive from `viewport`, which stays. Those in other windows stay too.
    void arrange(LayoutPreset preset, int viewport, const Stage& stage);
    /// Shows each model in a viewport of its own, all under one camera. `aspect` is that of all viewports together.
    void compareModels(int viewport, const Stage& stage, double aspect);

    bool operator==(const Workspace&) const = default;

private:
    void forEachNamedView(const std::function<void(NamedView&)>& use);
    int add(const ViewportState& state);
    void keepOnly(int viewport);
};

} // namespace oriel
