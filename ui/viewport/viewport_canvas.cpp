#include "ui/viewport/viewport_canvas.h"

#include "core/render/composer.h"
#include "core/view/framing.h"
#include "ui/common/widgets.h"

#include <QPainter>
#include <QWindow>

namespace oriel {

ViewportCanvas::ViewportCanvas(ViewportHub& hub, int viewport)
    : m_hub(hub), m_viewport(viewport), m_navigator(hub, viewport, [this] { return overlays(); }) {
    setAccessibleName(tr("Viewport"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(40, 30);
    installEventFilter(&m_navigator);
    connect(&hub.document, &Document::changed, this, &ViewportCanvas::request);
    connect(&hub, &ViewportHub::changed, this, [this] {
        setCursor(m_hub.tool == Tool::Select ? Qt::ArrowCursor : Qt::CrossCursor);
        request();
        update();
    });
    connect(&hub.renderService, &RenderService::pictureReady, this, [this](quintptr client) {
        if (client == reinterpret_cast<quintptr>(this))
            update();
    });
    connect(
        &hub, &ViewportHub::pictureShown, this,
        [this](int other) {
            if (other != m_viewport && m_hub.showsCameras)
                update();
        },
        Qt::QueuedConnection);
}

void ViewportCanvas::release() {
    if (!m_request.stage)
        return;
    m_hub.renderService.forget(this);
    m_hub.shown.erase(m_viewport);
    m_request = {};
    makeCurrent();
    m_picture.reset();
    doneCurrent();
}

void ViewportCanvas::retire() {
    release();
    m_viewport = -1;
    removeEventFilter(&m_navigator);
    emit m_hub.pictureShown(m_viewport);
}

ViewportCanvas::~ViewportCanvas() {
    retire();
    makeCurrent();
    m_composer.reset();
    doneCurrent();
}

QString ViewportCanvas::quadBufferObstacle() {
    if (QT_VERSION < QT_VERSION_CHECK(6, 5, 0))
        return tr("Needs Qt 6.5 or later");
    return QSurfaceFormat::defaultFormat().stereo()
               ? QString()
               : tr("Needs a stereo display, and Oriel started with --stereo quad-buffer");
}

bool ViewportCanvas::event(QEvent* event) {
    const bool result = QOpenGLWidget::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show || event->type() == QEvent::Hide ||
        event->type() == QEvent::ScreenChangeInternal)
        request();
    if (event->type() == QEvent::Show && window()->windowHandle()) {
        // Interleaved stereo follows the screen's own pixels.
        for (const auto signal : {&QWindow::xChanged, &QWindow::yChanged})
            connect(window()->windowHandle(), signal, this, qOverload<>(&QWidget::update), Qt::UniqueConnection);
    }
    return result;
}

void ViewportCanvas::request() {
    const Document& document = m_hub.document;
    const Workspace& workspace = document.workspace();
    const auto state = workspace.viewports.find(m_viewport);
    if (state == workspace.viewports.end())
        return;
    if (!isVisible())
        return release();
    if (m_measurements != workspace.measurements || m_wasActive != (document.activeViewport() == m_viewport))
        update();
    View shaped = state->second.view;
    if (m_hub.exportAspect && document.activeViewport() == m_viewport)
        shaped.aspect = *m_hub.exportAspect * shaped.crop.w / shaped.crop.z;
    const QSize pixels = size() * devicePixelRatioF();
    PictureRequest wanted{document.stageOf(m_viewport),
                          state->second.view,
                          workspace.look,
                          packedArea(shaped, {{0, 0}, {pixels.width(), pixels.height()}}),
                          state->second.showsGrid,
                          document.selection()};
    if (wanted != m_request)
        m_hub.renderService.submit(this, m_request = std::move(wanted));
}

std::optional<Overlays> ViewportCanvas::overlays() const {
    if (!m_picture || !m_picture->failure.empty())
        return std::nullopt;
    return Overlays(m_hub, m_viewport, m_picture->frame, m_picture->request.area.origin, size(), devicePixelRatioF());
}

void ViewportCanvas::compose() {
    if (!m_composer)
        m_composer = std::make_unique<Composer>();
    const int height = (size() * devicePixelRatioF()).height();
    const QPoint onScreen = (mapToGlobal(QPointF(0, 0)) * devicePixelRatioF()).toPoint();
    const Frame& frame = m_picture->frame;
    const std::vector<Pane> panes = frame.panes();
    for (size_t index = 0; index < panes.size(); ++index) {
        const PixelRect area{panes[index].area.origin + m_picture->request.area.origin, panes[index].area.size};
        std::span<const gl::Texture> eyes = m_picture->panes[index];
        if (frame.stereo.mode == StereoMode::QuadBuffer) {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
            eyes = eyes.subspan(currentTargetBuffer() == RightBuffer ? 1 : 0);
#endif
            eyes = eyes.first(1);
        }
        gl::confine({area.origin.x, height - area.end().y}, area.size);
        m_composer->draw(frame.stereo, eyes, Composer::Target::Screen, {onScreen.x(), onScreen.y() + height - 1});
    }
    glDisable(GL_SCISSOR_TEST);
}

void ViewportCanvas::paintGL() {
    if (auto fresh = m_hub.renderService.take(this)) {
        m_picture = std::move(fresh);
        if (m_picture->failure.empty()) {
            m_hub.shown[m_viewport] = {m_picture->frame, m_picture->parallax};
            emit m_hub.pictureShown(m_viewport);
        }
    }
    glClearColor(0.075F, 0.08F, 0.09F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const std::optional<Overlays> layer = overlays();
    if (layer)
        compose();
    m_wasActive = m_hub.document.activeViewport() == m_viewport;
    m_measurements = m_hub.document.workspace().measurements;
    if (!m_picture || (layer && window()->isFullScreen() && m_hub.document.workspace().isPoppedOut(m_viewport)))
        return;

    QPainter painter(this);
    if (!layer) {
        painter.setPen(Qt::white);
        painter.drawText(rect().adjusted(20, 20, -20, -20), Qt::AlignCenter | Qt::TextWordWrap, qt(m_picture->failure));
    } else if (m_picture->isFinal && !m_hub.renderService.isBusy()) {
        // Only Qt's raster engine smooths edges, and only a picture at rest has time for it.
        QImage smooth(size() * devicePixelRatioF(), QImage::Format_RGBA8888_Premultiplied);
        smooth.setDevicePixelRatio(devicePixelRatioF());
        smooth.fill(Qt::transparent);
        QPainter raster(&smooth);
        layer->paint(raster);
        raster.end();
        painter.drawImage(0, 0, smooth);
    } else {
        layer->paint(painter);
    }
}

} // namespace oriel
