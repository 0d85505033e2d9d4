#pragma once

#include "core/export/job/export_plan.h"

class QPainter;

namespace oriel {

/// A job's views on one page, the orthographic ones at a common scale. It must not outlive its arguments.
class Sheet {
public:
    /// In millimetres.
    struct Arrangement {
        glm::dvec2 page{0};
        int columns = 1;
        glm::dvec2 cell{0};      ///< For the picture, without its caption and gutter.
        double largestRatio = 0; ///< The largest scale at which all views fit.
    };

    /// Throws FieldError.
    Sheet(const ExportJob& job, StageSource& stages);

    /// Empty when no view is orthographic.
    std::optional<PlanScale> scale() const { return m_scale; }
    glm::ivec2 pixelSize() const;
    std::string pdf(ImagePainter& painter, const Progress& progress) const;
    /// At most 4096 pixels a side when no room is given.
    Pixels pixels(ImagePainter& painter, std::optional<glm::ivec2> room, const Progress& progress) const;

private:
    Pixels renderCell(Subject subject, double dotsPerInch, ImagePainter& painter, const Progress& progress) const;
    void draw(QPainter& page, double dotsPerInch, ImagePainter& painter, const Progress& progress) const;

    const ExportJob& m_job;
    StageSource& m_stages;
    std::vector<Subject> m_subjects;
    Arrangement m_arrangement;
    std::optional<PlanScale> m_scale;
};

} // namespace oriel
