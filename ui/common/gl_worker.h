#pragma once

#include <QOffscreenSurface>
#include <QThread>

#include <functional>
#include <memory>

class QOpenGLContext;

namespace oriel {

/// Call before the application object is made.
void configureOpenGl(bool wantsQuadBuffer);
/// Throws Error unless OpenGL 3.3 works.
void checkOpenGl();

/// A thread with an OpenGL context of its own, which shares textures with the viewports.
class GlWorker {
public:
    GlWorker();
    /// Waits for the tasks that have been posted.
    ~GlWorker();

    void post(std::function<void()> task);

private:
    QOffscreenSurface m_surface;
    QThread m_thread;
    QObject m_inbox;
    std::unique_ptr<QOpenGLContext> m_context;
};

} // namespace oriel
