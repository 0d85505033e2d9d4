#pragma once

#include "ui/viewport/live_picture.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace oriel {

class GlWorker;

/// Paints traced light into viewports' pictures, band by band and one picture after another, on a thread of its own.
/// Its light is kept from picture to picture.
class TraceService {
public:
    /// Is called on that thread with each new state of a picture.
    using Publish = std::function<void(const void* client, std::unique_ptr<LivePicture>)>;

    using Warn = std::function<void(const std::string& warning)>;

    TraceService(Publish publish, Warn warn);
    ~TraceService();

    /// `exact` is the rasteriser's picture, whose panes are images.
    void start(const void* client, const LivePicture& exact);
    void cancel(const void* client);
    /// It then leaves the processor to the other viewports at once, and later takes its band up again.
    void setPaused(bool isPaused);

private:
    struct Job {
        const void* client;
        std::unique_ptr<LivePicture> picture;
        std::atomic<bool> isCancelled = false;
    };

    void serve();
    void refine(TileRenderer& renderer, Job& job);
    /// Nothing if the job was cancelled.
    std::optional<Tile> drawBand(TileRenderer& renderer, Job& job, const Pane& pane, const PixelRect& band,
                                 int samples);

    Publish m_publish;
    Warn m_warn;
    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::deque<std::shared_ptr<Job>> m_jobs; ///< The first is being worked on.
    std::atomic<bool> m_isPaused = false;
    bool m_isClosing = false;
    std::unique_ptr<GlWorker> m_worker;
};

} // namespace oriel
