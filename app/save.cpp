#include "app/commands.h"

#include "core/base/file_lock.h"
#include "core/base/output_file.h"
#include "core/export/job/export_plan.h"
#include "core/export/job/sizing.h"
#include "core/export/models/model_export.h"
#include "core/workspace/exporting.h"

namespace oriel {

namespace {

void saveExport(Opened& opened, const CommandLine& line, const ExportOptions& ofPicture) {
    const Scenes scenes = scenesOf(opened.workspace, opened.library);
    checkNames(scenes, line.overrides);
    ExportJob job = exportJobFor(opened.workspace, opened.activeViewport, scenes, opened.sceneFile);
    job.overrides = line.overrides;
    job.overrides.revise<Staging>([&](Staging& staging) { staging.makeLasting(scenes); });
    job.options = ofPicture;
    job.options.assign(line.exportFlags);
    if (job.options.views.empty() && line.options.layout)
        job.options.views = ViewList::of(ViewGroup::Layout);
    opened.workspace.saveExport(savedExportOf(job, line.options.saveExportAs));

    // What could never be made is refused now. No folder has been chosen, so nothing is in the way.
    job.output = line.options.saveExportAs;
    job.folder = std::filesystem::path(line.options.output) / "exports";
    for (const std::string& warning : planExport(job).warnings)
        printWarning(warning);
}

} // namespace

int runSave(const CommandLine& line) {
    const std::filesystem::path output = line.options.output;
    // Taken before the reading, so that commands that each add to one scene take turns.
    const FileLock lock(output, FileLock::IfHeld::Wait);
    Opened opened = openSources(line.sources);
    applyContentFlags(opened, line);
    const ExportOptions ofPicture = applyViewFrom(opened, line);
    reportOn(opened);
    const bool savesExport = !line.options.saveExportAs.empty();
    if (!savesExport || !line.options.saveViewAs.empty() || line.options.layout)
        applyFlags(opened, line);
    applyShowFlags(opened, line);
    if (savesExport)
        saveExport(opened, line, ofPicture);

    InputFiles inputs = inputsOf(scenesOf(opened.workspace, opened.library));
    inputs.add(line.options.viewFrom);
    if (!isSceneFile(output))
        inputs.add(opened.sceneFile);
    inputs.protectFrom(output, outputFlag);
    if (const Workspace& workspace = opened.workspace; isWritableModel(output)) {
        const ModelExport model(std::make_shared<const Stage>(scenesOf(workspace, opened.library), workspace.staging),
                                output, inputs);
        std::ranges::for_each(model.warnings(), printWarning);
        model.write();
        return 0;
    }
    if (const Workspace& workspace = opened.workspace; isMarksTable(output)) {
        const Stage stage(scenesOf(workspace, opened.library), workspace.staging);
        if (const auto assumed = unitsWarning(stage))
            printWarning(*assumed);
        writeFile(output, MeasureFormat(workspace.markStyle, stage).csvOf(workspace.marks));
        return 0;
    }
    if (std::error_code isNew; std::filesystem::equivalent(output, opened.sceneFile, isNew))
        checkUnchanged(output, opened.digest); // Other programs know nothing of the lock.
    writeSceneFile(output, opened);
    return 0;
}

} // namespace oriel
