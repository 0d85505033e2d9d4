#include "core/raster/headless_rasteriser.h"

#include "core/raster/raster_renderer.h"

namespace oriel {

HeadlessRasteriser::HeadlessRasteriser(std::optional<Device> device) : m_context(device) {
    const HeadlessContext::Use use(m_context);
    m_renderer = std::make_unique<RasterRenderer>();
}

HeadlessRasteriser::~HeadlessRasteriser() {
    try {
        const HeadlessContext::Use use(m_context);
        m_renderer.reset();
    } catch (const Error&) {
        // Deleting its objects in someone else's context would delete theirs; the context takes them along.
        std::ignore = m_renderer.release();
    }
}

void HeadlessRasteriser::warmUp() {
    const glm::ivec2 size(4);
    draw(makeFrame(std::make_shared<const Stage>(Scenes()), {}, {}, size), middleEye, size, {{0, 0}, size},
         {.samples = 1});
}

Tile HeadlessRasteriser::draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
                              const Quality& quality) {
    const HeadlessContext::Use use(m_context);
    return m_renderer->draw(frame, eye, size, area, quality);
}

void HeadlessRasteriser::dropOrphans() {
    const HeadlessContext::Use use(m_context);
    m_renderer->dropOrphans();
}

Texts HeadlessRasteriser::takeWarnings() {
    return m_renderer->takeWarnings();
}

} // namespace oriel
