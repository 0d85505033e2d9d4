#pragma once

#include "ui/viewport/live_picture.h"

#include <QObject>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>

namespace oriel {

class GlWorker;
class TraceService;

/// Draws for all viewports on one thread, so that the window never waits for a model and its data is uploaded once.
/// Each change gets a quick draft; the exact picture follows when nothing moves, and then any traced light.
class RenderService : public QObject {
    Q_OBJECT

public:
    RenderService();
    ~RenderService() override;

    /// `client` is any address that identifies a viewport.
    void submit(const void* client, PictureRequest request);
    void forget(const void* client);
    /// The newest picture, once.
    std::unique_ptr<LivePicture> take(const void* client);
    /// While a drag goes on, exact pictures wait longer before they start.
    void setDragging(bool isDragging);
    /// Whether pictures may come as textures, for OpenGL widgets. Without a graphics card, Qt takes longer to put such
    /// a widget into its window than a draft takes to draw.
    bool keepsTextures() const { return m_driver.get().keepsTextures; }
    QString rendererName() const { return m_driver.get().name; }

signals:
    void pictureReady(quintptr client);
    void warned(const QString& warning);

private:
    using Clock = std::chrono::steady_clock;
    enum class Need { Nothing, Final, Draft };

    struct Client {
        PictureRequest request;
        Need need = Need::Nothing;
        uint64_t lastServed = 0;
        double effort = 0.4;     ///< Of drafts; at 1 they have the full resolution.
        double finalSeconds = 1; ///< What the last exact picture took.
        std::unique_ptr<LivePicture> picture;
    };

    struct DriverFacts {
        QString name;
        bool keepsTextures = false;
    };

    void serve();
    void serveOne(const LiveRenderers& renderers, const void* key, std::unique_lock<std::mutex>& lock);
    void showTraced(const void* key, std::unique_ptr<LivePicture> picture);

    std::promise<DriverFacts> m_driverPromise;
    std::shared_future<DriverFacts> m_driver = m_driverPromise.get_future();
    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::map<const void*, Client> m_clients;
    std::vector<Client> m_forgotten; ///< Their pictures are dropped on the thread that has a context.
    std::atomic<uint64_t> m_changes = 0;
    uint64_t m_served = 0;
    Clock::time_point m_lastChange;
    bool m_isDragging = false;
    std::atomic<bool> m_isClosing = false;
    std::unique_ptr<TraceService> m_tracing; ///< Made for the first traced viewport.
    std::unique_ptr<GlWorker> m_worker;
};

} // namespace oriel
