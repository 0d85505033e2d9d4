#pragma once

#include "core/document/layout.h"
#include "core/scene/stage/measurement.h"
#include "core/view/shot.h"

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
    std::vector<Measurement> measurements;

    std::vector<std::filesystem::path> modelFolders() const;
    Shot shotOf(int viewport) const;
    /// Sets the viewport's view, and the look and staging of all.
    void setShot(int viewport, const Shot& shot);
    /// Moves the viewports that are linked with it too.
    void setView(int viewport, const View& view);
    /// A viewport that joins takes the placement of those already linked.
    void toggleLink(int viewport);
    /// Replaces a view of the same name.
    void saveView(const std::string& name, const View& view);
    void removeModel(uint32_t model);
    /// Unless there are sections already, cuts the stage where plans are cut, for no view so far.
    void cutForPlan(const Stage& stage);
    /// `stage` has the workspace's sections. The viewport is then cut. Throws FieldError.
    void addSection(int viewport, const Stage& stage);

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
    int add(const ViewportState& state);
    void keepOnly(int viewport);
};

} // namespace oriel
