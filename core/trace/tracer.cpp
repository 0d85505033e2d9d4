#include "core/trace/tracer.h"

#include "core/render/lights.h"
#include "core/trace/picture/metering.h"
#include "core/trace/picture/pixel_tracer.h"

#include <glm/gtc/packing.hpp>
#include <tbb/blocked_range2d.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <cstring>
#include <utility>

namespace oriel::trace {
namespace {

constexpr glm::ivec2 chunkSize(256, 192); // Pixels between reports of progress.

void storePixel(Tile& tile, glm::ivec2 place, glm::vec4 colour) {
    uint8_t* bytes = tile.row(place.y) + size_t(place.x) * tile.pixelBytes();
    if (hasHalfFloats(tile.output())) {
        const glm::u16vec4 halves = glm::packHalf(glm::min(colour, 65504.0F));
        std::memcpy(bytes, &halves, sizeof halves);
    } else if (tile.output() == Output::Display) {
        const glm::vec4 within = glm::clamp(colour, 0.0F, 1.0F);
        const glm::u8vec4 codes(glm::vec4(srgbFromLinear(glm::vec3(within)), within.a) * 255.0F + 0.5F);
        std::memcpy(bytes, &codes, sizeof codes);
    } else {
        std::memcpy(bytes, &colour.x, sizeof(float));
    }
}

void forEachPixel(const PixelRect& area, Watch& watch, const auto& work) {
    const tbb::blocked_range2d<int> blocks(area.origin.y, area.end().y, 16, area.origin.x, area.end().x, 16);
    tbb::parallel_for(
        blocks,
        [&](const tbb::blocked_range2d<int>& block) {
            for (int y = block.rows().begin(); y < block.rows().end(); ++y) {
                watch.check();
                for (int x = block.cols().begin(); x < block.cols().end(); ++x)
                    work(glm::ivec2(x, y));
            }
        },
        tbb::simple_partitioner());
}

} // namespace

/// All that the light depends on.
struct Tracer::LightKey {
    Identity<Stage> stage;
    Identity<Environment> environment;
    glm::mat3 environmentFromWorld;
    std::optional<std::pair<double, glm::vec3>> ground;
    Shading shading;
    bool isTraced;
    Look look; ///< Without what only changes how the light is shown.

    explicit LightKey(const Frame& frame)
        : stage(frame.stage), environment(Environment::of(frame)),
          environmentFromWorld(oriel::environmentFromWorld(frame)), shading(frame.shading), isTraced(frame.isTraced),
          look(frame.look) {
        if (const auto open = groundOf(frame))
            ground = {open->height, open->colour};
        const auto ignore = [this, usual = Look()](auto... members) { ((look.*members = usual.*members), ...); };
        ignore(&Look::exposure, &Look::holdsExposure, &Look::toneMapping, &Look::balancesWhite, &Look::background,
               &Look::pointSize, &Look::lineWidth, &Look::cutColour);
    }
    bool operator==(const LightKey&) const = default;
};

struct Tracer::Lit {
    LightKey key;
    std::shared_ptr<const Geometry> geometry;
    LightingRig rig;
    LightCache cache;

    Lit(const Frame& frame, const std::shared_ptr<const Geometry>& built)
        : key(frame), geometry(built), rig(built, frame), cache(rig, frame.look.traceQuality) {}
};

struct Tracer::Metered {
    /// Those of a film; or else, one picture's light and camera.
    Identity<std::vector<Frame>> frames;
    LightKey light;
    Camera camera;
    bool cutsByRange;
    Meter meter = {};

    bool serves(const Frame& frame) const {
        const Camera& other = frame.camera;
        if (frames != frame.meteredFrames || frame.meteredFrames)
            return frames == frame.meteredFrames;
        return light == LightKey(frame) && camera.placement == other.placement &&
               camera.projection == other.projection && camera.aspect == other.aspect &&
               cutsByRange == frame.cutsByRange &&
               (!cutsByRange || (camera.range.hither == other.range.hither && camera.range.yon == other.range.yon));
    }
};

Tracer::Tracer() = default;
Tracer::~Tracer() = default;

void Tracer::dropOrphans() {
    if (m_lit && m_lit->key.stage.isGone())
        m_lit.reset();
}

Texts Tracer::takeWarnings() {
    return std::exchange(m_warnings, {});
}

Tracer::Lit& Tracer::litFor(const Frame& frame) {
    if (m_lit && m_lit->key == LightKey(frame))
        return *m_lit;
    std::shared_ptr<const Geometry> geometry = m_lit && m_lit->key.stage == frame.stage ? m_lit->geometry : nullptr;
    m_lit.reset();
    m_lit = std::make_unique<Lit>(frame, geometry ? geometry : std::make_shared<const Geometry>(*frame.stage));
    return *m_lit;
}

Development Tracer::developmentFor(const Frame& frame, Output output, Watch& watch) {
    if (!LightingRig::isLitByTracer(frame) || !Meter::isNeededFor(frame.look, output))
        return Meter().developmentFor(frame.look, output);
    if (!m_metered || !m_metered->serves(frame)) {
        auto metered =
            std::make_unique<Metered>(Metered{frame.meteredFrames, LightKey(frame), frame.camera, frame.cutsByRange});
        for (const Frame& each : frame.meteredFrames ? std::span(*frame.meteredFrames) : std::span(&frame, 1)) {
            Lit& lit = litFor(each);
            metered->meter.add(each, lit.rig, lit.cache, watch);
        }
        if (metered->meter.isDark())
            m_warnings = {"no light reaches what this view shows, so the traced picture is dark; give it --fill-light, "
                          "make its panes glass or a material glow, or cut it open"};
        m_metered = std::move(metered);
    }
    return m_metered->meter.developmentFor(frame.look, output);
}

Tile Tracer::draw(const Frame& frame, EyePlace eye, glm::ivec2 size, const PixelRect& area, const Quality& quality) {
    Watch watch(quality);
    const Development development = developmentFor(frame, quality.output, watch);
    Lit& lit = litFor(frame);
    Tile tile(area.size, quality.output);
    const int reach =
        lit.rig.beacons && quality.output != Output::Depth && lit.rig.world.materials().hasRoughReflections()
            ? reflectionReach
            : 0;
    std::vector<TracedPixel> pixels;
    size_t done = 0;
    for (int top = area.origin.y; top < area.end().y; top += chunkSize.y)
        for (int left = area.origin.x; left < area.end().x; left += chunkSize.x) {
            watch.setDone(double(done) / double(area.area()));
            lit.cache.trim();
            tbb::enumerable_thread_specific<PixelTracer> tracers(
                [&] { return PixelTracer(frame, lit.rig, lit.cache, development, eye, size, quality.samples); });
            const PixelRect chunk = area.intersected({{left, top}, chunkSize});
            const PixelRect around =
                PixelRect{chunk.origin - reach, chunk.size + 2 * reach}.intersected({{0, 0}, size});
            pixels.resize(around.area());
            forEachPixel(around, watch, [&](glm::ivec2 pixel) {
                const glm::ivec2 place = pixel - around.origin;
                pixels[size_t(place.y) * size_t(around.size.x) + size_t(place.x)] =
                    quality.output == Output::Depth ? TracedPixel{glm::vec4(tracers.local().depthAt(pixel))}
                                                    : tracers.local().trace(pixel);
            });
            forEachPixel(chunk, watch, [&](glm::ivec2 pixel) {
                storePixel(tile, pixel - area.origin,
                           withSmoothReflection(pixels, around.size, pixel - around.origin, development));
            });
            done += chunk.area();
        }
    return tile;
}

} // namespace oriel::trace
