#include "ui/viewport/gl_screen.h"

#include "ui/viewport/viewport_canvas.h"

#include <QOpenGLPaintDevice>
#include <QPainter>
#include <QVBoxLayout>

namespace oriel {

GlScreen::GlScreen(ViewportCanvas& canvas) : QOpenGLWidget(&canvas), m_canvas(canvas) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    auto* layout = new QVBoxLayout(&canvas);
    layout->setContentsMargins({});
    layout->addWidget(this);
}

void GlScreen::copyTexture(const LivePane& pane, const PixelRect& area) {
    const gl::Framebuffer source;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, pane.texture.value().name(), 0);
    glDisable(GL_FRAMEBUFFER_SRGB); // Its bytes are already those of the screen.
    const int height = (size() * devicePixelRatioF()).height();
    glBlitFramebuffer(0, 0, pane.textureSize.x, pane.textureSize.y, area.origin.x, height - area.end().y, area.end().x,
                      height - area.origin.y, GL_COLOR_BUFFER_BIT,
                      pane.textureSize == area.size ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, defaultFramebufferObject());
}

void GlScreen::paintGL() {
    const QColor surround = ViewportCanvas::surround;
    glDisable(GL_SCISSOR_TEST);
    glClearColor(surround.redF(), surround.greenF(), surround.blueF(), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    size_t buffer = 0;
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    buffer = currentTargetBuffer() == RightBuffer ? 1 : 0;
#endif
    m_canvas.takeNewest();
    for (const auto& [pane, area] : m_canvas.panesIn(buffer))
        if (pane->texture)
            copyTexture(*pane, area);
    // A painter on the widget itself is sent elsewhere while the widget is being grabbed.
    QOpenGLPaintDevice framebuffer(size() * devicePixelRatioF());
    framebuffer.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&framebuffer);
    m_canvas.paintImages(painter, buffer);
    m_canvas.paintOverlays(painter);
}

} // namespace oriel
