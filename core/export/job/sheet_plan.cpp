#include "core/export/job/sheet_plan.h"

#include "core/export/job/pictures.h"
#include "core/export/job/plate_views.h"
#include "core/export/sheet/composing.h"
#include "core/export/sheet/sheet_writer.h"

#include <algorithm>

namespace oriel {
namespace {

/// Refuses the first of the fields that has left its default, unless its key is among `allowed`.
void refuseGiven(const Fields& fields, const std::string& cause, const Texts& allowed = {}) {
    ExportOptions usual;
    const Fields defaults = usual.fields();
    for (const Field& field : fields)
        if (field.get() != findField(defaults, field.key)->get() && std::ranges::count(allowed, field.key) == 0)
            throw FieldError(std::string(field.key), cause);
}

Fields fieldsOf(ExportOptions& options, std::initializer_list<const void*> members) {
    Fields fields = options.fields();
    std::erase_if(fields, [&](const Field& field) { return std::ranges::count(members, field.member) == 0; });
    return fields;
}

ExportJob jobOfModel(ExportJob job, uint32_t kept) {
    for (auto model = uint32_t(job.scenes.size()); model-- > 0;) {
        if (model == kept)
            continue;
        job.scenes.erase(job.scenes.begin() + model);
        const auto forget = [&](auto& holder) {
            holder.staging.forgetModel(model);
            forgetModel(holder.marks, model);
        };
        forget(job.shot);
        std::ranges::for_each(job.savedViews, forget);
        for (NamedShot& viewport : job.viewports)
            forget(viewport.shot);
        job.overrides.revise<Staging>([&](Staging& staging) { staging.forgetModel(model); });
    }
    return job;
}

void suitDxf(SurveyedView& surveyed, Texts& warnings) {
    SheetView& view = surveyed.view;
    const View& shown = view.shot.view;
    const AnyProjection& projection = shown.projection;
    if (!projection->frustum(1))
        throw FieldError("projection", "a DXF file holds only vectors, which need a flat projection, and " +
                                           std::string(projection->name()) + " is curved; write an SVG or PDF file");
    if (const auto panes = panesOf(shown.stereo, {2, 2}); panes.size() > 1 || panes[0].eyes.size() > 1)
        throw FieldError(keyOf(&Stereo::mode), "a DXF file holds the drawing of one eye; choose off, left or right");
    if (shown.shading == Shading::Profile && !view.request.drawsLinework)
        throw FieldError(keyOf(&View::shading), "profile draws only a cut, so a DXF file needs --section");
    if (!surveyed.isToScale())
        warnings.push_back(inQuotes(view.key) + " is a perspective, so only what lies as deep as its target measures "
                                                "true in the DXF file; --projection orthographic keeps all lengths");
    view.hasBitmap = false;
    surveyed.legend.reset();
    surveyed.mayOverhang = false; // The file has no page that it must fit.
}

void checkSheetFits(const ExportPlan& plan) {
    const FileFormat& ofBitmaps = formatOf("any.pdf");
    ExportOptions options = plan.options;
    options.showsLabels.reset();
    for (const SheetView* view : plan.sheet->views())
        checkFits(view->hasBitmap ? view->asPicture() : Picture::of(view->shot, {1, 1}), options, ofBitmaps);
    if (plan.format->kind != FileKind::Still)
        return;
    if (plan.sheet->isSeeThrough)
        throw FieldError(keyOf(&Look::background), "a sheet is on white paper, and can be transparent only as SVG");
    const int limit = std::min(ofBitmaps.longestSide, plan.format->longestSide);
    if (const glm::ivec2 size = plan.size(); std::max(size.x, size.y) > limit)
        throw FieldError(keyOf(&ExportOptions::dpi), "the page would be " + std::to_string(size.x) + " × " +
                                                         std::to_string(size.y) + " pixels, and the limit is " +
                                                         std::to_string(limit) + " a side");
}

void sortPagesIntoFiles(ExportPlan& plan, const ExportJob& job, bool viewsApart, const FileNaming& nameFile) {
    const auto mentions = [&](const char* placeholder) { return job.output.find(placeholder) != std::string::npos; };
    const std::vector<SheetPage>& pages = plan.sheet->pages;
    const bool pagesApart = viewsApart || plan.format->name != "PDF" || mentions("{page}");
    for (size_t page = 0; page < pages.size(); ++page) {
        PictureLabels labels;
        if (viewsApart && (pages.size() > 1 || mentions("{view}")))
            labels["view"] = pages[page].blocks.front().key;
        if ((pagesApart && !viewsApart && pages.size() > 1) || mentions("{page}"))
            labels["page"] = std::to_string(page + 1);
        if (pagesApart || page == 0)
            plan.files.push_back({nameFile(outputFlag, job.output, labels)});
        plan.files.back().pages.push_back(page);
        for (const SheetBlock& block : pages[page].blocks)
            for (const SheetView& view : block.views)
                plan.files.back().pictures.push_back(view.asPicture());
    }
}

std::string tablePattern(const ExportJob& job) {
    if (job.options.sheet.tableFile || job.output.empty())
        return job.options.sheet.tableFile.value_or("");
    return std::filesystem::path(job.output).replace_extension().string() + "-sizes.csv";
}

} // namespace

void checkSheetOptions(const ExportJob& job) {
    ExportOptions options = job.options;
    SheetOptions& sheet = options.sheet;
    const FileFormat& format = formatOf(job.output);
    const Texts crops = {keyOf(&SheetOptions::cropTo), keyOf(&SheetOptions::crops)};
    if (!makesSheet(job)) {
        sheet.hasTitleBlock.reset();
        return refuseGiven(sheet.fields(), "needs a sheet: a PDF or SVG file, or a picture with --sheet", crops);
    }
    if (format.kind == FileKind::Dxf) {
        const std::string cause = "does not apply to a DXF file, which holds only the drawing of one view, at 1:1";
        refuseGiven(sheet.fields(), cause, {crops[0], crops[1], keyOf(&SheetOptions::scales)});
        refuseGiven(fieldsOf(options, {&options.paper, &options.scaleBar, &options.grid, &options.size}), cause);
    } else if (format.kind != FileKind::Sheet && (format.kind != FileKind::Still || format.output != Output::Display)) {
        throw FieldError(outputFlag,
                         "a sheet is a PDF, SVG, PNG, JPEG, TIFF or WebP file, not " + std::string(format.name));
    }
    refuseGiven(fieldsOf(options, {&options.size, &options.sequence, &options.depthFile, &options.cameraFile,
                                   &options.separateEyes, &options.separateFaces}),
                "does not apply to a sheet, which takes --paper, --scale and --dpi");
    refuseGiven(options.map.fields(), "makes a map, which is one TIFF, PNG or JPEG picture and no sheet");
    if (sheet.hasTitleBlock == false)
        refuseGiven(fieldsOf(options, {&sheet.project, &sheet.number, &sheet.author, &sheet.date}),
                    "needs the title block");
    if (sheet.showsFinds && job.output.find("{view}") != std::string::npos)
        throw FieldError(outputFlag, "a find's views stay together, so {view} has no meaning; {page} has");
    if (const std::string table = sheet.tableFile.value_or(""); !table.empty() && !lowerCase(table).ends_with(".csv"))
        throw FieldError(keyOf(&SheetOptions::tableFile), inQuotes(table) + " must end in .csv");
    if (job.output.find("{view}") != std::string::npos)
        refuseGiven(fieldsOf(options, {&sheet.places}), "needs the views on one sheet, and {view} gives each a file");
}

std::vector<FindSource> findsAmong(const ExportJob& job) {
    std::vector<FindSource> finds;
    for (uint32_t model = 0; model < job.scenes.size(); ++model)
        if (ExportJob own = jobOfModel(job, model); !Stage(own.scenes, own.shot.staging).instances().empty())
            finds.push_back({std::filesystem::path(job.scenes[model]->name).stem().string(),
                             [own = std::move(own)](const Progress&) { return own; }});
    if (finds.empty())
        throw ModelMismatch(keyOf(&SheetOptions::showsFinds), "no model is shown");
    return finds;
}

void planSheet(ExportPlan& plan, SheetSource source, const ExportJob& job, const FileNaming& nameFile,
               const Progress& progress) {
    const bool isDxf = plan.format->kind == FileKind::Dxf;
    const bool viewsApart = isDxf || job.output.find("{view}") != std::string::npos;
    for (SurveyedView& view : source.views)
        if (isDxf)
            suitDxf(view, plan.warnings);
    plan.sheet =
        std::make_shared<const Sheet>(composeSheet(std::move(source), job.options, *plan.format, viewsApart, progress));
    plan.options.scale = plan.sheet->scale;
    plan.options.scaleBar = false; // A sheet has its own.
    checkSheetFits(plan);
    sortPagesIntoFiles(plan, job, viewsApart, nameFile);
    if (!plan.sheet->finds.empty())
        plan.tableFile = nameFile(keyOf(&SheetOptions::tableFile), tablePattern(job), {});
    if (!job.options.sheet.places.empty())
        std::ranges::copy(placingWarnings(*plan.sheet), std::back_inserter(plan.warnings));
}

} // namespace oriel
