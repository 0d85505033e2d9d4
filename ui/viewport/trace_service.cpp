#include "ui/viewport/trace_service.h"

#include "core/base/error.h"
#include "core/raster/raster_renderer.h"
#include "core/render/composer.h"
#include "core/trace/tracing_renderer.h"
#include "ui/common/gl_worker.h"

#include <QPainter>

namespace oriel {
namespace {

/// One sweep over a picture.
struct TraceRound {
    int shrinking; ///< Pixels to a side of one that is traced.
    int samples;
    int bandHeight; ///< In the traced pixels.
    double share;   ///< Of all the work.
};

std::unique_ptr<LivePicture> copyOfImages(const LivePicture& picture) {
    auto copy = std::make_unique<LivePicture>(LivePicture{
        picture.request, picture.frame, {}, picture.isFinal, picture.parallax, picture.failure, picture.tracedShare});
    for (const LivePane& pane : picture.panes)
        copy->panes.push_back({.image = pane.image, .outline = pane.outline, .parallaxMarks = pane.parallaxMarks});
    return copy;
}

} // namespace

TraceService::TraceService(Publish publish, Warn warn)
    : m_publish(std::move(publish)), m_warn(std::move(warn)), m_worker(std::make_unique<GlWorker>()) {
    m_worker->post([this] { serve(); });
}

TraceService::~TraceService() {
    {
        const std::scoped_lock lock(m_mutex);
        m_isClosing = true;
        for (const auto& job : m_jobs)
            job->isCancelled = true;
    }
    m_wake.notify_one();
    m_worker.reset();
}

void TraceService::start(const void* client, const LivePicture& exact) {
    cancel(client);
    const std::scoped_lock lock(m_mutex);
    auto& job = m_jobs.emplace_back(std::make_shared<Job>());
    job->client = client;
    job->picture = copyOfImages(exact);
    m_wake.notify_one();
}

void TraceService::cancel(const void* client) {
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_jobs, [&](const auto& job) { return job->client == client && (job->isCancelled = true); });
    m_wake.notify_one();
}

void TraceService::setPaused(bool isPaused) {
    const std::scoped_lock lock(m_mutex);
    m_isPaused = isPaused;
    m_wake.notify_one();
}

void TraceService::serve() {
    std::optional<TracingRenderer> renderer;
    std::unique_lock lock(m_mutex);
    while (!m_isClosing) {
        if (m_jobs.empty()) {
            if (renderer)
                renderer->dropOrphans();
            m_wake.wait(lock);
            continue;
        }
        const std::shared_ptr<Job> job = m_jobs.front();
        lock.unlock();
        try {
            if (!renderer)
                renderer.emplace(std::make_unique<RasterRenderer>());
            refine(*renderer, *job);
            std::ranges::for_each(renderer->takeWarnings(), m_warn);
        } catch (const std::exception& error) {
            m_publish(job->client,
                      std::make_unique<LivePicture>(
                          LivePicture{.request = job->picture->request, .isFinal = true, .failure = messageOf(error)}));
        }
        lock.lock();
        std::erase(m_jobs, job);
    }
}

std::optional<Tile> TraceService::drawBand(TileRenderer& renderer, Job& job, const Pane& pane, const PixelRect& band,
                                           int samples) {
    const Quality quality{.samples = samples, .shouldStop = [&] { return job.isCancelled || m_isPaused; }};
    for (;;) {
        {
            std::unique_lock lock(m_mutex);
            m_wake.wait(lock, [&] { return job.isCancelled || !m_isPaused; });
        }
        if (job.isCancelled)
            return std::nullopt;
        try {
            return drawPane(renderer, job.picture->frame, pane, band, quality);
        } catch (const Cancelled&) {
            continue; // The light that it had gathered is kept.
        }
    }
}

void TraceService::refine(TileRenderer& renderer, Job& job) {
    LivePicture& picture = *job.picture;
    const std::vector<Pane> panes = picture.frame.panes();
    const bool hasAlpha = picture.frame.look.background.isTransparent();
    // A small picture comes first, and gathers the coarse light that the large one needs too. Eyes that take turns by
    // pixel cannot be stretched.
    const std::vector<TraceRound> rounds = isInterleaved(picture.frame.stereo.mode)
                                               ? std::vector<TraceRound>{{1, 4, 48, 1}}
                                               : std::vector<TraceRound>{{5, 1, 16, 0.35}, {1, 4, 48, 0.65}};
    double done = 0;
    for (const TraceRound& round : rounds)
        for (size_t index = 0; index < panes.size(); ++index) {
            Pane pane = panes[index];
            const glm::ivec2 whole = pane.area.size;
            pane.area = {pane.area.origin + picture.request.screenParity + picture.request.area.origin,
                         glm::max(whole / round.shrinking, 1)};
            for (int top = 0; top < pane.area.size.y; top += round.bandHeight) {
                const PixelRect band{{0, top}, {pane.area.size.x, std::min(round.bandHeight, pane.area.size.y - top)}};
                const std::optional<Tile> tile = drawBand(renderer, job, pane, band, round.samples);
                if (!tile)
                    return;
                const int first = top * whole.y / pane.area.size.y;
                QPainter painter(&picture.panes[index].image);
                painter.setCompositionMode(QPainter::CompositionMode_Source);
                painter.setRenderHint(QPainter::SmoothPixmapTransform);
                painter.drawImage(QRect(0, first, whole.x, band.end().y * whole.y / pane.area.size.y - first),
                                  imageOf(*tile, hasAlpha));
                painter.end();
                done += round.share * band.size.y / pane.area.size.y / double(panes.size());
                picture.tracedShare = done;
                m_publish(job.client, copyOfImages(picture));
            }
        }
    picture.isFinal = true;
    picture.tracedShare.reset();
    m_publish(job.client, copyOfImages(picture));
}

} // namespace oriel
