#include "core/library/headless_renderer.h"

#include "core/export/export.h"
#include "core/raster/headless_rasteriser.h"
#include "core/trace/tracing_renderer.h"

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
    return runExport(planExport(job), m_parts->renderer, progress).files;
}

} // namespace oriel
