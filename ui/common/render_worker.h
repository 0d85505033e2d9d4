#pragma once

#include "core/base/progress.h"
#include "core/export/pixels.h"
#include "core/render/tile_renderer.h"
#include "ui/common/gl_worker.h"

#include <QImage>

namespace oriel {
QImage imageOf(const Pixels& pixels);

/// Runs exports, previews and thumbnails one after another, on a thread and a renderer of their own.
class RenderWorker : public QObject {
public:
    /// Runs on the worker, and returns what is then to be done on the window's thread.
    using Task = std::function<std::function<void()>(TileRenderer&, const Progress&)>;
    /// For a task that did not finish: why it failed, or nothing if it was cancelled.
    using OnStop = std::function<void(const std::optional<QString>& failure)>;

    ~RenderWorker() override;

    /// The callbacks come on the window's thread.
    void add(Task task, OnStop onStop, std::function<void(double share)> onProgress = {});
    /// Stops all tasks that have been added.
    void cancel() { ++m_round; }
    /// Once they have ended, drops the renderer, which holds a second copy of the models.
    void rest();

private:
    std::atomic<int> m_round = 0;
    std::unique_ptr<TileRenderer> m_renderer; ///< Only the worker touches it.
    GlWorker m_worker;
};

} // namespace oriel
