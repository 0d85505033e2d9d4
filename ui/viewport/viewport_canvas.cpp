#include "ui/viewport/viewport_canvas.h"

#include "core/view/framing/framing.h"
#include "ui/common/qt_painter.h"
#include "ui/common/widgets.h"
#include "ui/viewport/gl_screen.h"

#include <QDateTime>
#include <QPainter>
#include <QWindow>

namespace oriel {

namespace {

/// Shows what is see-through.
QBrush chequerboard() {
    constexpr int square = 12;
    QImage tile(2 * square, 2 * square, QImage::Format_RGB32);
    tile.fill(0xbcbcbc);
    QPainter painter(&tile);
    for (const int corner : {0, square})
        painter.fillRect(corner, corner, square, square, QColor(0xd3d3d3));
    return tile;
}

} // namespace

ViewportCanvas::ViewportCanvas(ViewportHub& hub, int viewport)
    : m_hub(hub), m_viewport(viewport), m_navigator(hub, viewport, [this] { return overlays(); }) {
    setAccessibleName(tr("Viewport"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(40, 30);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    if (hub.renderService.keepsTextures()) {
        m_glScreen = new GlScreen(*this);
        m_resting.setSingleShot(true);
        m_resting.setInterval(200);
        connect(&m_resting, &QTimer::timeout, this, &ViewportCanvas::redraw);
        connect(&hub.renderService, &RenderService::pictureReady, &m_resting, qOverload<>(&QTimer::start));
    }
    installEventFilter(&m_navigator);
    m_wobbling.setSingleShot(true);
    m_wobbling.setInterval(33);
    connect(&m_wobbling, &QTimer::timeout, this, &ViewportCanvas::request);
    connect(&hub, &ViewportHub::liveShotChanged, this, &ViewportCanvas::request);
    connect(&hub.flightPlayer, &FlightPlayer::reshaped, this, [this] {
        request();
        redraw();
    });
    hub.document.observe(~(Change::SavedViews | Change::SavedExports | Change::File), this, [this] { request(); });
    hub.document.observe(Change::Marks | Change::SavedViews | Change::Viewports, this, [this] { redraw(); });
    connect(&m_drawing, &DrawingOverlay::ready, this, &ViewportCanvas::redraw);
    connect(&m_drawing, &DrawingOverlay::failed, &hub, &ViewportHub::said);
    connect(&hub, &ViewportHub::markingChanged, this, &ViewportCanvas::redraw);
    connect(&hub, &ViewportHub::handleChanged, this, &ViewportCanvas::redraw);
    connect(&hub, &ViewportHub::changed, this, [this] {
        setCursor(m_hub.tool == Tool::Select ? Qt::ArrowCursor : Qt::CrossCursor);
        request();
        redraw();
    });
    connect(&hub.renderService, &RenderService::pictureReady, this, [this](quintptr client) {
        if (client == reinterpret_cast<quintptr>(this))
            redraw();
    });
    connect(
        &hub, &ViewportHub::pictureShown, this,
        [this](int other) {
            if (const auto layer = overlays();
                other != m_viewport && layer && (m_showedCameras || layer->showsCameras()))
                redraw();
        },
        Qt::QueuedConnection);
}

void ViewportCanvas::release() {
    if (!m_request.stage)
        return;
    m_hub.renderService.forget(this);
    m_hub.shown.erase(m_viewport);
    m_request = {};
    m_drawing.clear();
    if (m_glScreen)
        m_glScreen->makeCurrent();
    m_picture.reset();
}

void ViewportCanvas::retire() {
    release();
    m_viewport = -1;
    removeEventFilter(&m_navigator);
    emit m_hub.pictureShown(m_viewport);
}

ViewportCanvas::~ViewportCanvas() {
    retire();
}

void ViewportCanvas::redraw() {
    (m_glScreen ? static_cast<QWidget*>(m_glScreen) : this)->update();
}

QString ViewportCanvas::quadBufferObstacle() {
    if (QT_VERSION < QT_VERSION_CHECK(6, 5, 0))
        return tr("Needs Qt 6.5 or later");
    return QSurfaceFormat::defaultFormat().stereo()
               ? QString()
               : tr("Needs a stereo display, and Oriel started with --stereo quad-buffer");
}

bool ViewportCanvas::event(QEvent* event) {
    const bool result = QWidget::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move || event->type() == QEvent::Show ||
        event->type() == QEvent::Hide || event->type() == QEvent::ScreenChangeInternal)
        request();
    if (event->type() == QEvent::Show && window()->windowHandle()) {
        // Interleaved stereo follows the screen's own pixels.
        for (const auto signal : {&QWindow::xChanged, &QWindow::yChanged})
            connect(window()->windowHandle(), signal, this, &ViewportCanvas::request, Qt::UniqueConnection);
    }
    return result;
}

std::optional<EyePlace> ViewportCanvas::previewedEye(const Stereo& stereo) {
    constexpr qint64 periodMilliseconds = 2400;
    if (!stereo.isLightField() || !m_hub.wobbles)
        return stereo.mode == StereoMode::Lenticular ? std::optional(middleEye) : std::nullopt;
    m_wobbling.start();
    const std::vector<EyePlace> eyes = eyesOfLightField(stereo);
    const double phase = double(QDateTime::currentMSecsSinceEpoch() % periodMilliseconds) / periodMilliseconds;
    return eyes[size_t(std::lround((0.5 + 0.5 * std::sin(glm::two_pi<double>() * phase)) * double(eyes.size() - 1)))];
}

void ViewportCanvas::request() {
    const Document& document = m_hub.document;
    const Workspace& workspace = document.workspace();
    const auto state = workspace.viewports.find(m_viewport);
    if (state == workspace.viewports.end())
        return;
    if (!isVisible())
        return release();
    if (m_wasActive != (document.activeViewport() == m_viewport))
        redraw();
    const auto [stage, view, look] = m_hub.liveShotOf(m_viewport);
    const std::optional<EyePlace> soleEye = previewedEye(view.stereo);
    View shaped = view;
    if (soleEye) {
        shaped.aspect =
            view.naturalAspect() ? std::optional(*view.naturalAspect() * view.crop.w / view.crop.z) : std::nullopt;
        shaped.stereo = {};
    }
    if (m_hub.exportAspect && document.activeViewport() == m_viewport)
        shaped.aspect = *m_hub.exportAspect * shaped.crop.w / shaped.crop.z;
    const QSize pixels = size() * devicePixelRatioF();
    PictureRequest wanted{stage,
                          view,
                          look,
                          packedArea(shaped, {{0, 0}, {pixels.width(), pixels.height()}}),
                          state->second.showsGrid,
                          m_hub.flightPlayer.viewport() == m_viewport ? nullptr : document.selectionIn(stage),
                          devicePixelRatioF()};
    wanted.soleEye = soleEye;
    wanted.marksParallax = m_hub.marksParallax;
    if (soleEye && view.stereo.mode == StereoMode::Quilt)
        wanted.view.aspect = double(wanted.area.size.x) / wanted.area.size.y * view.crop.w / view.crop.z;
    if (isInterleaved(wanted.view.stereo.mode))
        wanted.screenParity = cornerOnScreen() & 1;
    if (wanted != m_request)
        m_hub.renderService.submit(this, m_request = std::move(wanted));
}

std::optional<Overlays> ViewportCanvas::overlays() const {
    if (!m_picture || !m_picture->failure.empty())
        return std::nullopt;
    return Overlays(m_hub, m_viewport, m_picture->frame, m_picture->request.area.origin, size(), devicePixelRatioF());
}

glm::ivec2 ViewportCanvas::cornerOnScreen() const {
    const QPoint corner = (mapToGlobal(QPointF(0, 0)) * devicePixelRatioF()).toPoint();
    return {corner.x(), corner.y()};
}

void ViewportCanvas::takeNewest() {
    if (auto fresh = m_hub.renderService.take(this)) {
        m_picture = std::move(fresh);
        if (m_picture->failure.empty()) {
            m_hub.shown[m_viewport] = {m_picture->frame, m_picture->parallax, m_picture->request.selected};
            emit m_hub.pictureShown(m_viewport);
        }
    }
}

std::vector<std::pair<const LivePane*, PixelRect>> ViewportCanvas::panesIn(size_t buffer) const {
    std::vector<std::pair<const LivePane*, PixelRect>> shown;
    for (size_t index = 0; m_picture && index < m_picture->panes.size(); ++index)
        if (const Frame& frame = m_picture->frame; frame.stereo.mode != StereoMode::QuadBuffer || index == buffer) {
            const PixelRect area = frame.panes()[index].area;
            shown.emplace_back(&m_picture->panes[index],
                               PixelRect{area.origin + m_picture->request.area.origin, area.size});
        }
    return shown;
}

void ViewportCanvas::paintImages(QPainter& painter, size_t buffer) const {
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const auto& [pane, area] : panesIn(buffer)) {
        const QRectF place(qt(glm::dvec2(area.origin) / devicePixelRatioF()),
                           qt(glm::dvec2(area.end()) / devicePixelRatioF()));
        if (pane->image.hasAlphaChannel())
            painter.fillRect(place, chequerboard());
        painter.drawImage(place, pane->image);
    }
}

void ViewportCanvas::paintEvent(QPaintEvent* /*event*/) {
    if (m_glScreen)
        return;
    QPainter painter(this);
    takeNewest();
    painter.fillRect(rect(), surround);
    paintImages(painter, 0);
    paintOverlays(painter);
}

void ViewportCanvas::paintTraceProgress(QPainter& painter, double share) const {
    const QString text = tr("Tracing light… %1%").arg(int(100 * share));
    const QSize size(painter.fontMetrics().horizontalAdvance(tr("Tracing light… %1%").arg(100)) + 20,
                     painter.fontMetrics().height() + 12);
    const QRect box(QPoint((width() - size.width()) / 2, height() - size.height() - 10), size);
    painter.fillRect(box, QColor(20, 22, 26, 200));
    painter.fillRect(box.left(), box.bottom() - 2, int(share * box.width()), 3, palette().highlight());
    painter.setPen(Qt::white);
    painter.drawText(box.adjusted(0, 0, 0, -3), Qt::AlignCenter, text);
}

void ViewportCanvas::paintOverlays(QPainter& painter) {
    const std::optional<Overlays> layer = overlays();
    m_showedCameras = layer && layer->showsCameras();
    m_wasActive = m_hub.document.activeViewport() == m_viewport;
    if (m_picture)
        m_drawing.paint(painter, *m_picture, m_hub.document.workspace());
    if (!m_picture || (layer && parentWidget()->isFullScreen()))
        return;

    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const auto& [pane, area] : panesIn(0))
        if (!pane->parallaxMarks.isNull())
            painter.drawImage(QRectF(qt(glm::dvec2(area.origin) / devicePixelRatioF()),
                                     qt(glm::dvec2(area.end()) / devicePixelRatioF())),
                              pane->parallaxMarks);
    for (const auto& [pane, area] : panesIn(0))
        if (const QRectF place = pane->outline.place.translated(qt(glm::dvec2(m_picture->request.area.origin)));
            !place.isEmpty())
            painter.drawImage(QRectF(place.topLeft() / devicePixelRatioF(), place.size() / devicePixelRatioF()),
                              pane->outline.image);
    if (m_picture->tracedShare)
        paintTraceProgress(painter, *m_picture->tracedShare);
    if (!layer) {
        painter.setPen(Qt::white);
        painter.drawText(rect().adjusted(20, 20, -20, -20), Qt::AlignCenter | Qt::TextWordWrap, qt(m_picture->failure));
    } else if (m_glScreen && hasSmoothOverlays()) {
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
