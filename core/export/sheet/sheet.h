#pragma once

#include "core/base/progress.h"
#include "core/export/job/export_job.h"
#include "core/export/job/picture.h"
#include "core/export/job/stage_source.h"
#include "core/export/page/view_drawing.h"

/// Views on pages. Lengths are millimetres of paper, from a page's top-left corner.
namespace oriel {

/// What some views show: the scene, or one find.
struct SheetSubject {
    std::string name;
    /// A find of a folder is read anew each time, so that few are in memory. Throws Error or Cancelled.
    std::function<std::shared_ptr<const StageSource>(const Progress&)> open;
};

struct SheetView {
    std::string name;
    std::string key; ///< By which --view-scale and --view-crop know it.
    size_t subject = 0;
    Shot shot = {}; ///< To scale, its lens spans just the picture.
    DrawingRequest request = {};
    bool hasBitmap = true; ///< Otherwise it is all vectors.
    std::optional<PlanScale> scale = {};
    std::optional<ViewCrop> edges = {}; ///< Of the picture, where it can be cropped.
    glm::ivec2 eyeSize{1};
    PaperBox picture = {};

    Picture asPicture() const { return Picture::of(shot, eyeSize); }
};

/// What is moved as one: a view with its caption, or a group of views.
struct SheetBlock {
    PaperBox box = {};
    std::vector<SheetView> views = {};
    Drawing drawing = {}; ///< Captions, dashes and legends.
    std::string key = {}; ///< By which --view-place knows it.
    int page = 1;         ///< As --view-place counts them, with the empty ones.

    /// The point that --view-place places.
    glm::dvec2 corner() const { return views.front().picture.min; }
    void move(glm::dvec2 way);
};

struct SheetPage {
    std::vector<SheetBlock> blocks = {};
    Drawing drawing = {}; ///< Its border, title block and scale bar, or a table.
    glm::dvec2 size{0};
};

/// A line in the table of sizes.
struct FindSize {
    std::string name;
    glm::dvec3 millimetres{0}; ///< Width, height and depth, as the front view has them.
    bool isUnitAssumed = false;
    size_t plate = 1;
};

struct Sheet {
    std::vector<SheetSubject> subjects;
    std::vector<SheetPage> pages = {};
    std::optional<PlanScale> scale = {}; ///< Of the views that have none of their own.
    std::string title = {};
    std::string author = {};
    std::vector<FindSize> finds = {};
    bool isSeeThrough = false;

    /// Page by page.
    std::vector<const SheetView*> views() const;
};

} // namespace oriel
