#include "core/library/headless_renderer.h"

#include "core/export/export.h"
#include "core/raster/gl/headless_context.h"

namespace oriel {

struct HeadlessRenderer::Parts {
    HeadlessContext context;
    ImagePainter painter;
};

HeadlessRenderer::HeadlessRenderer() : m_parts(std::make_unique<Parts>()) {}

HeadlessRenderer::~HeadlessRenderer() = default;

std::vector<std::filesystem::path> HeadlessRenderer::write(const Scenes& scenes, const Shot& shot,
                                                           const std::string& output, const Assignments& options,
                                                           const Progress& progress) {
    ExportJob job{.scenes = scenes, .shot = shot, .output = output};
    const Fields fields = job.options.fields();
    for (const auto& [key, value] : options) {
        const Field* field = findField(fields, key);
        if (!field)
            throw FieldError(key, "is not an option of pictures");
        field->setText(value);
    }
    return runExport(job, m_parts->painter, progress).files;
}

} // namespace oriel
