#include "app/commands.h"
#include "core/base/huge_pages.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "core/raster/headless_rasteriser.h"
#include "core/trace/tracing_renderer.h"
#include "core/workspace/batch.h"
#include "core/workspace/export_queue.h"
#include "core/workspace/exporting.h"
#include "core/workspace/find_folders.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <future>
#include <iostream>
#include <set>

#include <unistd.h>

namespace oriel {
namespace {

std::atomic<bool> isInterrupted = false;

/// Shows a percentage on a terminal, and turns an interrupt into an orderly stop.
Progress terminalProgress(const char* activity) {
    const auto start = std::chrono::steady_clock::now();
    return [=, isTerminal = isatty(STDERR_FILENO) != 0](double share) {
        if (isTerminal && std::chrono::steady_clock::now() - start > std::chrono::milliseconds(400))
            std::cerr << activity << ' ' << int(100 * share) << "%\033[K\r" << std::flush;
        return !isInterrupted;
    };
}

ExportJob jobFor(Opened& opened, const CommandLine& line, bool reports = true) {
    applyContentFlags(opened, line);
    ExportOptions options = applyViewFrom(opened, line);
    options.showsMeasurements = !line.options.marks.empty();
    options.assign(line.exportFlags);
    if (reports)
        reportOn(opened);
    const Scenes scenes = scenesOf(opened.workspace, opened.library);
    checkNames(scenes, line.overrides);
    // A layout's other viewports derive from the active one, so that takes the flags first.
    if (line.options.layout) {
        applyFlags(opened, line);
        options.views = options.views.empty() ? ViewList::of(ViewGroup::Layout) : options.views;
    }
    ExportJob job = exportJobFor(opened.workspace, opened.activeViewport, scenes, opened.sceneFile);
    const bool viewsHaveFlags =
        line.options.layout && (options.views.is(ViewGroup::Layout) || options.views.is(ViewGroup::Viewports) ||
                                options.views.is(ViewGroup::Active));
    job.overrides = viewsHaveFlags ? Overrides() : line.overrides;
    // A picture that is made again keeps the light that it had.
    if (!line.options.viewFrom.empty())
        job.overrides = Overrides().set(&Look::lightFollowsCamera, job.shot.look.lightFollowsCamera).add(job.overrides);
    job.options = options;
    job.output = line.options.output;
    job.otherInputs.add(line.options.viewFrom);
    return job;
}

void runAndWarn(const ExportPlan& plan, TileRenderer& renderer) {
    std::ranges::for_each(plan.warnings, printWarning); // While there is time to stop it.
    std::ranges::for_each(plan.notes, printNote);
    for (const std::string& warning : runExport(plan, renderer, terminalProgress("Rendering")).warnings)
        if (std::ranges::count(plan.warnings, warning) == 0)
            printWarning(warning);
}

/// Returns the exit status.
int runSavedExports(Opened& opened, const CommandLine& line, TileRenderer& renderer) {
    const ExportJob scene = jobFor(opened, line);
    const ExportQueue queue(scene, exportsNamed(opened.workspace, line.options.exports), line.options.output,
                            line.exportFlags);
    const Progress progress = terminalProgress("Rendering");
    int status = 0;
    for (size_t index = 0; index < queue.size(); ++index) {
        std::ranges::for_each(queue.notesOn(index), printNote);
        const auto [name, result, failure] = queue.run(index, renderer, stepOf(progress, index, queue.size()));
        for (const std::string& warning : result.warnings)
            printWarning(name + ": " + warning);
        if (!failure.empty()) {
            printError(name + ": " + failure);
            status = 1;
        }
    }
    return status;
}

/// Returns the exit status.
int runFinds(const CommandLine& line, const ExportOptions& options, const std::function<TileRenderer&()>& renderer) {
    int status = 0;
    std::set<std::pair<std::filesystem::path, std::vector<ModelSource>>> reported; // Each is read more than once.
    const auto jobOfFind = [&](Opened& opened) {
        return jobFor(opened, line, reported.emplace(opened.sceneFile, opened.workspace.models).second);
    };
    const auto leftOut = [&](const std::string& cause) {
        printError(cause);
        status = 1;
    };
    const ExportPlan plan = planFindFiles(line.sources, {.options = options, .output = line.options.output}, jobOfFind,
                                          leftOut, terminalProgress("Measuring"));
    runAndWarn(plan, renderer());
    return status;
}

void stopOnSignals() {
    struct sigaction stop {};
    stop.sa_handler = [](int) { isInterrupted = true; };
    stop.sa_flags = int(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        sigaction(signal, &stop, nullptr);
}

} // namespace

int runRender(const CommandLine& line) {
    stopOnSignals();
    preferHugePages();
    ExportOptions options;
    options.assign(line.exportFlags);
    const bool isBatch = line.options.exports.empty() && namesEachSource(line.options.output);
    const bool areFinds =
        line.options.exports.empty() && !isBatch &&
        (std::ranges::any_of(line.sources, isFolderOfModels) || (options.sheet.showsFinds && line.sources.size() > 1));
    ExportBatch batch(isBatch ? withFoldersOpened(line.sources) : line.sources, isBatch ? line.options.output : "",
                      options);

    // OpenGL starts while the first model is read. A failure to start is told after any failure to read.
    const std::shared_future<std::unique_ptr<TracingRenderer>> renderer = std::async(std::launch::async, [&] {
        auto rasteriser = std::make_unique<HeadlessRasteriser>(line.options.device);
        rasteriser->warmUp();
        return std::make_unique<TracingRenderer>(std::move(rasteriser));
    });
    int status = areFinds ? runFinds(line, options, [&]() -> TileRenderer& { return *renderer.get(); }) : 0;
    std::optional<Opened> last; // It is never taken apart.
    for (size_t index = 0; index < batch.size() && !areFinds; ++index)
        try {
            last.reset(); // First, so that two are never held together.
            Opened& opened = last.emplace(openSources(batch.sourcesOf(index), terminalProgress("Reading")));
            if (!line.options.exports.empty()) {
                status = runSavedExports(opened, line, *renderer.get());
                break;
            }
            const ExportPlan plan = batch.plan(index, jobFor(opened, line), terminalProgress("Checking"));
            runAndWarn(plan, *renderer.get());
        } catch (const FileError& error) {
            printError(error.what());
            status = 1;
        } catch (const ModelMismatch& error) {
            if (batch.size() == 1)
                throw;
            printError(batch.sourcesOf(index).front().file.string() + ": " + error.what());
            status = 1;
        }
    if (isatty(STDERR_FILENO) != 0)
        std::cerr << "\033[K";
    // Every file is on the disk. Taking the driver and the models apart piece by piece would add a tenth to a small
    // job.
    std::_Exit(status);
}

} // namespace oriel
