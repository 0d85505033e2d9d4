#pragma once

#include "core/export/sheet/sheet.h"
#include "core/export/page/legend.h"

namespace oriel {

/// A view with all that its place on a page depends on, so that its model need not stay in memory.
struct SurveyedView {
    SheetView view; ///< With a scale only if it has one of its own.
    /// What a parallel view must hold, in the camera's space; empty for one that has no scale.
    Box content = {};
    bool isCropped = false;
    glm::dvec2 planeOrigin{0}; ///< Where the camera's axis meets the DrawingPlane.
    glm::dvec2 middle{0};      ///< Of the model, in the camera's space. Aligned views have it in line.
    double metresPerUnit = 1;
    std::optional<StandardView> side = {}; ///< That it looks at.
    std::optional<Legend> legend = {};
    bool mayOverhang = false; ///< Dimensions or figures may lie outside its picture.
    PaperBox overhang = {glm::dvec2(0), glm::dvec2(0)}; ///< How far they reach, from the picture's two corners.

    bool isToScale() const { return !content.empty(); }
    /// At 1:1.
    glm::dvec2 millimetres() const { return glm::dvec2(content.size()) * metresPerUnit * 1000.0; }
    /// With its picture at the origin. `looseSize` is the room for a view that has no scale.
    SheetView sized(PlanScale common, glm::dvec2 looseSize, double dotsPerInch) const;
    /// Where `middle` lies on a sized view's paper.
    glm::dvec2 anchorIn(const SheetView& sized) const;
};

/// Opens one subject at a time.
class OpenSubject {
public:
    explicit OpenSubject(std::span<const SheetSubject> subjects) : m_subjects(subjects) {}

    /// Throws Error or Cancelled.
    const std::shared_ptr<const StageSource>& stagesOf(const SheetView& view, const Progress& progress = {});
    Frame frameOf(const SheetView& view, const Progress& progress = {});

private:
    std::span<const SheetSubject> m_subjects;
    size_t m_index = 0;
    std::shared_ptr<const StageSource> m_stages;
};

/// What a sheet is made of.
struct SheetSource {
    std::string name = {}; ///< Of the model, or of the folder.
    std::vector<SheetSubject> subjects = {};
    std::vector<SurveyedView> views = {}; ///< Subject by subject.
    std::vector<FindSize> finds = {};     ///< One for each subject, or none.
    bool isBuilding = false;

    /// Adds a subject, with the views that the job chooses of it. Throws FieldError, and then adds nothing.
    void add(SheetSubject subject, const ExportJob& job, const std::vector<NamedShot>& chosen,
             const StageSource& stages);
    /// Draws the views' dimensions and figures at a scale, to see how far they reach. Throws Error or Cancelled.
    void measureOverhangs(PlanScale common, double dotsPerInch, const Progress& progress);
};

} // namespace oriel
