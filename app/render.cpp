#include "app/commands.h"
#include "core/base/text.h"
#include "core/document/export_job.h"
#include "core/raster/gl/headless_context.h"
#include "core/render/environment.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <future>
#include <iostream>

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

ExportJob jobFor(Opened& opened, const CommandLine& line) {
    ExportOptions options = applyViewFrom(opened, line);
    const Fields fields = options.fields();
    for (const Assignment& flag : line.exportFlags)
        findField(fields, flag.key)->setText(flag.value);
    const Scenes scenes = scenesOf(opened.workspace, opened.library);
    checkNames(scenes, line.shotFlags);

    CommandLine rest = line;
    rest.options.viewFrom.clear();
    if (line.options.layout) {
        applyFlags(opened, rest);
        rest.shotFlags.clear();
        options.views = options.views.empty() ? "layout" : options.views;
    }
    ExportJob job = exportJobFor(opened.workspace, opened.activeViewport, scenes);
    job.overrides = rest.shotFlags;
    job.options = options;
    job.output = line.options.output;
    return job;
}

/// With {model} in the output's name, each file is a job of its own.
std::vector<std::vector<ModelSource>> groupsOf(const CommandLine& line) {
    if (line.options.output.find("{model}") == std::string::npos)
        return {line.sources};
    std::vector<std::vector<ModelSource>> groups;
    for (const ModelSource& source : line.sources)
        groups.push_back({source});
    return groups;
}

/// Models of the same name, in different folders or formats, are told apart by a number.
void nameApart(ExportJob& job, const std::filesystem::path& model, std::map<std::string, int>& uses) {
    const int count = ++uses[model.stem().string()];
    for (std::string* pattern : {&job.output, &job.options.depthFile, &job.options.cameraFile})
        if (count > 1)
            *pattern = replaced(*pattern, "{model}", "{model}-" + std::to_string(count));
}

void checkBatch(const CommandLine& line) {
    for (const auto& [key, value] : line.exportFlags)
        if ((key == "depth" || key == "camera-json") && value.find("{model}") == std::string::npos)
            throw FieldError(key, "needs {model} in its name, as the output has");
}

} // namespace

int runRender(const CommandLine& line) {
    struct sigaction stop {};
    stop.sa_handler = [](int) { isInterrupted = true; };
    stop.sa_flags = int(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        sigaction(signal, &stop, nullptr);

    std::optional<HeadlessContext> context;
    std::optional<ImagePainter> painter;
    std::map<std::string, int> uses;
    int status = 0;
    const std::vector<std::vector<ModelSource>> groups = groupsOf(line);
    if (groups.size() > 1)
        checkBatch(line);
    for (const std::vector<ModelSource>& sources : groups) {
        // OpenGL starts while the model is read; but only once the reader's process has been forked, which is not
        // safe while another thread loads libraries.
        std::promise<void> hasForked;
        std::once_flag once;
        const auto release = [&] { std::call_once(once, [&] { hasForked.set_value(); }); };
        auto opening = std::async(std::launch::async, [&] {
            const std::shared_ptr<void> atEnd(nullptr, [&](void*) { release(); });
            return openSources(sources, [&, show = terminalProgress("Reading")](double share) {
                if (sources.size() == 1 && !isSceneFile(sources[0].file))
                    release();
                return show(share);
            });
        });
        hasForked.get_future().wait();
        std::exception_ptr graphicsFailure;
        try {
            if (!painter) {
                context.emplace();
                painter.emplace();
                Environment::named("studio");
            }
        } catch (const Error&) {
            graphicsFailure = std::current_exception();
        }
        try {
            Opened opened = opening.get();
            reportOn(opened);
            if (graphicsFailure)
                std::rethrow_exception(graphicsFailure);
            ExportJob job = jobFor(opened, line);
            nameApart(job, sources[0].file, uses);
            for (const std::string& warning : runExport(job, *painter, terminalProgress("Rendering")).warnings)
                printWarning(warning);
        } catch (const FileError& error) {
            printError(error.what());
            status = 1;
        } catch (const FieldError& error) {
            // These flags depend on what a model holds; any other would fail for all alike.
            const Texts ofModel = {"camera", "views", "sequence", "frames", "scale",   "animation",
                                   "mirror", "glass", "plain",    "hide",   "isolate", "transform"};
            if (groups.size() == 1 || std::ranges::count(ofModel, error.key()) == 0)
                throw;
            printError(sources[0].file.string() + ": " + error.what());
            status = 1;
        }
    }
    if (isatty(STDERR_FILENO) != 0)
        std::cerr << "\033[K";
    return status;
}

} // namespace oriel
