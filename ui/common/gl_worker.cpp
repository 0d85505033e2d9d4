#include "ui/common/gl_worker.h"

#include "core/base/error.h"

#include <QCoreApplication>
#include <QOpenGLContext>

namespace oriel {

void configureOpenGl(bool wantsQuadBuffer) {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setOption(QSurfaceFormat::DeprecatedFunctions); // For wide lines.
    format.setOption(QSurfaceFormat::ResetNotification);   // Or a lost context would draw nothing, in silence.
    format.setStereo(wantsQuadBuffer);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

void checkOpenGl() {
    const QOpenGLContext* context = QOpenGLContext::globalShareContext();
    if (!context || !context->isValid() || context->format().version() < std::pair(3, 3))
        throw Error(
            "the window needs OpenGL 3.3, which this display does not offer; install a graphics driver or Mesa");
}

GlWorker::GlWorker() {
    m_surface.create();
    m_inbox.moveToThread(&m_thread);
    m_thread.start();
    post([this] {
        m_context = std::make_unique<QOpenGLContext>();
        m_context->setShareContext(QOpenGLContext::globalShareContext());
        m_context->create();
        m_context->makeCurrent(&m_surface);
    });
}

GlWorker::~GlWorker() {
    post([this] {
        m_context.reset();
        m_thread.quit();
    });
    m_thread.wait();
}

void GlWorker::post(std::function<void()> task) {
    QMetaObject::invokeMethod(&m_inbox, std::move(task), Qt::QueuedConnection);
}

} // namespace oriel
