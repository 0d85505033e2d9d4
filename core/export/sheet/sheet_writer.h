#pragma once

#include "core/export/job/export_plan.h"
#include "core/export/sheet/page_content.h"

namespace oriel {

/// Makes the files of a plan that has a sheet. Its members throw Error or Cancelled.
class SheetWriter {
public:
    SheetWriter(const ExportPlan& plan, BitmapMaker makeBitmap)
        : m_plan(plan), m_subject(plan.sheet->subjects), m_makeBitmap(std::move(makeBitmap)) {}

    /// The caller commits the file.
    void write(const ExportPlan::File& planned, OutputFile& file, const Progress& progress);
    Pixels pixelsOfPage(size_t page, double dotsPerInch, const Progress& progress);

private:
    void writeDrawing(const SheetView& view, OutputFile& file, const Progress& progress);

    const ExportPlan& m_plan;
    OpenSubject m_subject;
    BitmapMaker m_makeBitmap;
};

glm::ivec2 pixelSizeOf(const SheetPage& page, double dotsPerInch);

} // namespace oriel
