#include "core/export/sheet/sheet_writer.h"

#include "core/export/sheet/cairo_pages.h"
#include "core/export/sheet/svg_page.h"
#include "core/export/writers/dxf.h"

namespace oriel {

glm::ivec2 pixelSizeOf(const SheetPage& page, double dotsPerInch) {
    return glm::clamp(glm::round(page.size * dotsPerInch / 25.4), 1.0, 2e9);
}

void SheetWriter::write(const ExportPlan::File& planned, OutputFile& file, const Progress& progress) {
    const Sheet& sheet = *m_plan.sheet;
    const FileFormat& format = *m_plan.format;
    const auto pageAt = [&](size_t index) {
        return contentOf(sheet.pages[planned.pages[index]], m_subject, m_makeBitmap,
                         stepOf(progress, index, planned.pages.size()));
    };
    const SheetPage& first = sheet.pages[planned.pages.front()];
    if (format.kind == FileKind::Dxf) {
        writeDrawing(first.blocks.front().views.front(), file, progress);
    } else if (format.kind == FileKind::Still) {
        const double dotsPerInch = m_plan.options.dotsPerInch();
        const PictureSpec spec{pixelSizeOf(first, dotsPerInch), Output::Display, false, dotsPerInch,
                               m_plan.options.quality};
        const PageContent page = pageAt(0);
        const auto writer = format.writer(file, spec);
        writePageRows(page, spec, *writer);
        writer->finish();
    } else if (format.name == "PDF") {
        writePdf(sheet, planned.pages.size(), pageAt, file);
    } else {
        writeSvg(sheet, pageAt(0), file);
    }
}

void SheetWriter::writeDrawing(const SheetView& view, OutputFile& file, const Progress& progress) {
    const Frame frame = m_subject.frameOf(view);
    const DrawingPlane plane = DrawingPlane::of(frame, view.picture.size().x, frame.panes().front().eyes.front());
    writeDxf(drawingOver(frame, plane, view.request, progress), frame.stage->metresPerUnit(), plane.unitsPerMillimetre,
             file);
}

Pixels SheetWriter::pixelsOfPage(size_t page, double dotsPerInch, const Progress& progress) {
    const SheetPage& shown = m_plan.sheet->pages.at(page);
    const PictureSpec spec{pixelSizeOf(shown, dotsPerInch), Output::Display, true, dotsPerInch};
    MemoryWriter writer;
    writePageRows(contentOf(shown, m_subject, m_makeBitmap, progress), spec, writer);
    return {spec.size, std::move(writer.bytes)};
}

} // namespace oriel
