#include "core/library/headless_renderer.h"

#include "core/export/export.h"
#include "core/raster/headless_rasteriser.h"
#include "core/trace/tracing_renderer.h"
#include "core/workspace/export_queue.h"
#include "core/workspace/opening.h"

namespace oriel {
namespace {

std::optional<Device> deviceNamed(const std::string& text) {
    std::optional<Device> device;
    deviceField(device).setText(text);
    return device;
}

} // namespace

struct HeadlessRenderer::Parts {
    TracingRenderer renderer;
    Texts warnings = {};
};

HeadlessRenderer::HeadlessRenderer() : HeadlessRenderer("auto") {}

HeadlessRenderer::HeadlessRenderer(const std::string& device)
    : m_parts(new Parts{TracingRenderer(std::make_unique<HeadlessRasteriser>(deviceNamed(device)))}) {}

HeadlessRenderer::~HeadlessRenderer() = default;

std::vector<std::filesystem::path> HeadlessRenderer::write(const Scenes& scenes, const Shot& shot,
                                                           const std::string& output, const Assignments& options,
                                                           const Progress& progress) {
    ExportJob job{.scenes = scenes, .shot = shot, .output = output};
    job.options.assign(options);
    m_parts->warnings.clear();
    const ExportResult result = runExport(planExport(job), m_parts->renderer, progress);
    m_parts->warnings = result.warnings;
    return result.files;
}

std::vector<std::filesystem::path> HeadlessRenderer::writeSavedExports(const std::filesystem::path& sceneFile,
                                                                       const std::string& names,
                                                                       const std::filesystem::path& folder,
                                                                       const Progress& progress) {
    Texts& warnings = m_parts->warnings;
    warnings.clear();
    const Opened opened = openSources({{sceneFile}}, partOf(progress, 0, 0.1));
    const Scenes scenes = scenesOf(opened.workspace, opened.library);
    warnings = opened.checkedWarnings();

    const ExportQueue queue(exportJobFor(opened.workspace, opened.activeViewport, scenes, sceneFile),
                            exportsNamed(opened.workspace, names), folder);
    const Progress rendering = partOf(progress, 0.1, 1);
    std::vector<std::filesystem::path> files;
    Texts failures;
    for (size_t index = 0; index < queue.size(); ++index) {
        const auto [name, result, failure] =
            queue.run(index, m_parts->renderer, stepOf(rendering, index, queue.size()));
        files.insert(files.end(), result.files.begin(), result.files.end());
        for (const std::string& warning : result.warnings)
            warnings.push_back(name + ": " + warning);
        if (!failure.empty())
            failures.push_back(name + ": " + failure);
    }
    if (!failures.empty())
        throw Error(joined(failures, "; "));
    return files;
}

const Texts& HeadlessRenderer::warnings() const {
    return m_parts->warnings;
}

} // namespace oriel
