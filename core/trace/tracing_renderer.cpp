#include "core/trace/tracing_renderer.h"

#include "core/render/composer.h"
#include "core/trace/tracer.h"

namespace oriel {
namespace {

bool hasMoreThanSurfaces(const Frame& frame) {
    return frame.grid || frame.showsOutlines() || !frame.stage->sections().empty() ||
           std::ranges::any_of(frame.stage->instances(), [](const Instance& instance) {
               return instance.mesh->primitive != Primitive::Triangles;
           });
}

Frame withoutSurfaces(Frame frame) {
    frame.isTraced = false;
    frame.leavesSurfacesOut = true;
    Look& look = frame.look;
    look.background = {Background::Kind::Transparent, {}};
    look.environment = look.hasPhysicalSky() ? "daylight" : look.environment;
    look.ground = false;
    look.sun = false;
    look.occlusion = false;
    return frame;
}

} // namespace

TracingRenderer::TracingRenderer(std::unique_ptr<TileRenderer> rasteriser) : m_rasteriser(std::move(rasteriser)) {}

TracingRenderer::~TracingRenderer() = default;

Tile TracingRenderer::draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area,
                           const Quality& quality) {
    const bool canRasterise = !frame.camera.projection->traits().sharesNoEye;
    if (canRasterise && (!frame.isTraced || quality.output == Output::Depth))
        return m_rasteriser->draw(frame, eye, size, area, quality);
    if (!m_tracer)
        m_tracer = std::make_unique<trace::Tracer>();
    Tile tile = m_tracer->draw(frame, eye, size, area, quality);
    if (canRasterise && hasMoreThanSurfaces(frame))
        layOver(tile, m_rasteriser->draw(withoutSurfaces(frame), eye, size, area, quality));
    return tile;
}

void TracingRenderer::dropOrphans() {
    if (m_tracer)
        m_tracer->dropOrphans();
    m_rasteriser->dropOrphans();
}

Texts TracingRenderer::takeWarnings() {
    Texts warnings = m_rasteriser->takeWarnings();
    if (m_tracer)
        std::ranges::copy(m_tracer->takeWarnings(), std::back_inserter(warnings));
    return warnings;
}

} // namespace oriel
