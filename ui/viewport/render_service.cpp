#include "ui/viewport/render_service.h"

#include "core/import/viewing/checked_file.h"
#include "core/raster/raster_renderer.h"
#include "core/trace/tracing_renderer.h"
#include "ui/common/gl_worker.h"
#include "ui/common/widgets.h"
#include "ui/viewport/trace_service.h"

#include <cmath>

namespace oriel {
namespace {

constexpr double draftSeconds = 0.025; // For all viewports together.
constexpr double leastEffort = 0.09;
constexpr double primitivesPerEffort = 160'000;

} // namespace

RenderService::RenderService() : m_worker(std::make_unique<GlWorker>()) {
    m_worker->post([this] { serve(); });
}

RenderService::~RenderService() {
    {
        const std::scoped_lock lock(m_mutex);
        m_isClosing = true;
        ++m_changes;
    }
    m_wake.notify_one();
    m_worker.reset();
    m_tracing.reset();
}

void RenderService::submit(const void* client, PictureRequest request) {
    const std::scoped_lock lock(m_mutex);
    if (request.view.isTraced && !m_tracing)
        m_tracing = std::make_unique<TraceService>(std::bind_front(&RenderService::showTraced, this),
                                                   [this](const std::string& warning) { emit warned(qt(warning)); });
    if (m_tracing) {
        m_tracing->cancel(client);
        m_tracing->setPaused(true);
    }
    m_clients[client].request = std::move(request);
    m_clients[client].need = Need::Draft;
    m_lastChange = Clock::now();
    ++m_changes;
    m_wake.notify_one();
}

void RenderService::forget(const void* client) {
    const std::scoped_lock lock(m_mutex);
    if (m_tracing)
        m_tracing->cancel(client);
    if (auto entry = m_clients.extract(client))
        m_forgotten.push_back(std::move(entry.mapped()));
    ++m_changes;
    m_wake.notify_one();
}

std::unique_ptr<LivePicture> RenderService::take(const void* client) {
    const std::scoped_lock lock(m_mutex);
    const auto found = m_clients.find(client);
    return found == m_clients.end() ? nullptr : std::move(found->second.picture);
}

void RenderService::setDragging(bool isDragging) {
    const std::scoped_lock lock(m_mutex);
    m_isDragging = isDragging;
    m_wake.notify_one();
}

void RenderService::serve() {
    std::unique_ptr<RasterRenderer> started;
    try {
        started = std::make_unique<RasterRenderer>();
    } catch (const std::exception&) {
        return m_driverPromise.set_exception(std::current_exception());
    }
    RasterRenderer& renderer = *started;
    TracingRenderer anyRenderer(std::move(started));
    const QString chosen = qEnvironmentVariable("ORIEL_VIEWPORTS");
    const bool needsOpenGl = !renderer.driver().isSoftware || QSurfaceFormat::defaultFormat().stereo();
    m_driverPromise.set_value({qt(renderer.driver().name), chosen.isEmpty() ? needsOpenGl : chosen != "plain"});

    std::unique_lock lock(m_mutex);
    while (!m_isClosing) {
        m_forgotten.clear();
        anyRenderer.dropOrphans();
        const auto urgency = [](const auto& entry) { return std::pair(entry.second.need, ~entry.second.lastServed); };
        const auto next = std::ranges::max_element(m_clients, {}, urgency);
        const Clock::time_point restsAt = m_lastChange + std::chrono::milliseconds(m_isDragging ? 400 : 110);
        const bool isIdle = next == m_clients.end() || next->second.need == Need::Nothing;
        if (m_tracing)
            m_tracing->setPaused(!isIdle);
        if (isIdle)
            m_wake.wait(lock);
        else if (next->second.need == Need::Final && Clock::now() < restsAt)
            m_wake.wait_until(lock, restsAt);
        else
            serveOne({renderer, anyRenderer}, next->first, lock);
    }
    m_forgotten.clear();
    m_clients.clear();
}

void RenderService::showTraced(const void* key, std::unique_ptr<LivePicture> picture) {
    const std::scoped_lock lock(m_mutex);
    const auto found = m_clients.find(key);
    if (found == m_clients.end() || found->second.need != Need::Nothing || found->second.request != picture->request)
        return;
    found->second.picture = std::move(picture);
    emit pictureReady(reinterpret_cast<quintptr>(key));
}

void RenderService::serveOne(const LiveRenderers& renderers, const void* key, std::unique_lock<std::mutex>& lock) {
    RasterRenderer& renderer = renderers.raster;
    const auto needsDraft = [&](const auto& entry) { return entry.second.need == Need::Draft; };
    const double allowance =
        draftSeconds / std::sqrt(double(std::max<std::ptrdiff_t>(std::ranges::count_if(m_clients, needsDraft), 1)));
    Client& client = m_clients.at(key);
    const PictureRequest request = client.request;
    const bool isUrgent = client.need == Need::Draft;
    const bool isDraft = isUrgent && client.finalSeconds > allowance && !request.showQuality;
    Quality quality{.tileSize = {2048, 2048}, .coarsensScans = true};
    if (request.showQuality && request.showQuality != ShowQuality::Exact) {
        quality.samples = request.showQuality == ShowQuality::Fast ? 1 : 4;
        quality.draftPrimitives = request.showQuality == ShowQuality::Fast ? 300'000 : 2'000'000;
    } else if (isDraft) {
        quality.samples = client.effort > 4 ? 4 : 1;
        quality.draftPrimitives = size_t(client.effort * primitivesPerEffort * allowance / draftSeconds);
    } else if (!isUrgent && renderer.driver().isSoftware) {
        quality.tileSize.y = 160; // Short pieces of work, so that a drag can break in.
    }
    // An urgent picture is finished whatever changes, unless it turns out to be far slower than the last.
    const Clock::time_point start = Clock::now();
    const auto patience = std::chrono::milliseconds(!isUrgent ? 0 : (isDraft || request.showQuality ? 10'000 : 300));
    quality.shouldStop = [=, this, changes = m_changes.load()] {
        return m_changes != changes && (m_isClosing || Clock::now() - start >= patience);
    };
    const double resolution = isDraft ? std::min(std::round(20 * std::sqrt(client.effort)) / 20, 1.0)
                                      : (request.showQuality == ShowQuality::Fast ? 0.5 : 1);
    client.need = isDraft ? Need::Final : Need::Nothing;
    client.lastServed = ++m_served;

    lock.unlock();
    std::unique_ptr<LivePicture> picture =
        drawLive(renderers, request, quality, resolution, keepsTextures() && !request.showQuality);
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    for (const std::string& warning : renderer.takeWarnings())
        emit warned(qt(warning));
    trimCheckedFiles();
    lock.lock();

    const auto found = m_clients.find(key);
    if (found == m_clients.end())
        return;
    Client& served = found->second;
    if (!picture) {
        served.need = std::max(served.need, Need::Final);
        served.finalSeconds = std::max(served.finalSeconds, seconds);
        return;
    }
    if (isDraft)
        served.effort =
            std::clamp(served.effort * std::clamp(std::sqrt(allowance / seconds), 0.7, 1.3), leastEffort, 300.0);
    else
        served.finalSeconds = seconds;
    if (picture->tracedShare && served.need == Need::Nothing)
        m_tracing->start(key, *picture);
    served.picture = std::move(picture);
    emit pictureReady(reinterpret_cast<quintptr>(key));
}

} // namespace oriel
