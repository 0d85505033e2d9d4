#include "ui/common/render_worker.h"

#include "core/import/viewing/checked_file.h"
#include "core/raster/raster_renderer.h"
#include "core/trace/tracing_renderer.h"
#include "ui/common/widgets.h"

namespace oriel {
QImage imageOf(const Pixels& pixels) {
    return QImage(pixels.rgba.data(), pixels.size.x, pixels.size.y, QImage::Format_RGBA8888).copy();
}

RenderWorker::~RenderWorker() {
    cancel();
    rest();
}

void RenderWorker::add(Task task, OnStop onStop, std::function<void(double)> onProgress) {
    m_worker.post([this, task = std::move(task), onStop = std::move(onStop), onProgress = std::move(onProgress),
                   round = m_round.load()] {
        const auto onWindowThread = [this](std::function<void()> function) {
            QMetaObject::invokeMethod(this, std::move(function), Qt::QueuedConnection);
        };
        try {
            if (m_round != round)
                throw Cancelled();
            if (!m_renderer)
                m_renderer = std::make_unique<TracingRenderer>(std::make_unique<RasterRenderer>());
            onWindowThread(task(*m_renderer, [&](double share) {
                if (onProgress)
                    onWindowThread([=] { onProgress(share); });
                return m_round == round;
            }));
        } catch (const Cancelled&) {
            onWindowThread([=] { onStop(std::nullopt); });
        } catch (const std::exception& error) {
            onWindowThread([onStop, message = inWindowTerms(messageOf(error))] { onStop(message); });
        }
        trimCheckedFiles();
    });
}

void RenderWorker::rest() {
    m_worker.post([this] { m_renderer.reset(); });
}

} // namespace oriel
