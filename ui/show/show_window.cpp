#include "ui/show/show_window.h"

#include "core/view/framing/framing.h"
#include "ui/common/qt_painter.h"

#include <QPainter>
#include <QScreen>

namespace oriel {

ShowWindow::ShowWindow(ViewportHub& hub, ShowOutput output, QScreen& screen) : m_hub(hub), m_output(std::move(output)) {
    setObjectName("showOutput");
    setWindowTitle(tr("Show"));
    setCursor(Qt::BlankCursor);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_QuitOnClose, false);
    setScreen(&screen);
    setGeometry(screen.geometry());
}

ShowWindow::~ShowWindow() {
    m_hub.renderService.forget(this);
}

void ShowWindow::prepareWarp(PictureRequest& request, glm::ivec2 eyeSize) {
    const View& view = request.view;
    if (isInterleaved(view.stereo.mode) || view.stereo.isLightField())
        throw Error(tr("a warp mesh cannot bend interleaved stereo or a light field").toStdString());
    if (view.warpFile != m_warpFile) {
        m_mesh = WarpMesh::read(view.warpFile);
        m_warpFile = view.warpFile;
        m_warp.reset();
    }
    const double aspect = view.naturalAspect().value_or(double(eyeSize.x) / eyeSize.y);
    if (!m_warp || m_warp->size() != eyeSize || m_warpSource.first != aspect) {
        m_warp = std::make_shared<const WarpMap>(m_mesh, eyeSize);
        m_warpSource = {aspect, m_mesh.sourceSizeFor(eyeSize, aspect)};
    }
    request.warp = m_warp;
    request.area = {{0, 0}, m_warpSource.second * packingFactor(view.stereo.mode)};
}

bool ShowWindow::request(bool showsAlignmentFrame) {
    const Document& document = m_hub.document;
    const bool hasViewport = document.workspace().viewports.contains(m_output.viewport);
    const auto [stage, view, look] = m_hub.liveShotOf(hasViewport ? m_output.viewport : document.activeViewport());
    PictureRequest wanted{stage, m_output.partOf(view), look};
    wanted.showQuality = document.workspace().show.quality;
    wanted.view.isTraced = false; // Its light comes bit by bit.
    if (showsAlignmentFrame || look.background.isTransparent())
        wanted.look.background = {Background::Kind::Colour, {}};
    if (showsAlignmentFrame) {
        wanted.stage = m_blankStage;
        wanted.view.aim = {};
        wanted.showsAlignmentFrame = true;
    }

    const QSize pixels = size() * devicePixelRatioF();
    const PixelRect whole{{0, 0}, {pixels.width(), pixels.height()}};
    // A wall is its screen, whatever shape its pixels have.
    const glm::ivec2 packing = packingFactor(view.stereo.mode);
    const glm::ivec2 eyeSize = glm::max(whole.size / packing, 1);
    wanted.area = m_output.wall.empty() ? packedArea(wanted.view, whole) : PixelRect{{0, 0}, eyeSize * packing};
    if (!view.warpFile.empty())
        prepareWarp(wanted, eyeSize);
    if (wanted == m_request)
        return false;
    m_hub.renderService.submit(this, m_request = std::move(wanted));
    return m_isAwaiting = true;
}

bool ShowWindow::collect() {
    if (auto fresh = m_hub.renderService.take(this)) {
        m_next = std::move(fresh);
        m_isAwaiting = false;
    }
    return !m_isAwaiting;
}

std::string ShowWindow::present() {
    std::unique_ptr<LivePicture> picture = std::move(m_next);
    if (!picture || !picture->failure.empty())
        return picture ? picture->failure : "";
    m_shown = std::move(picture);
    repaint();
    return {};
}

void ShowWindow::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), Qt::black);
    if (!m_shown)
        return;
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const PictureRequest& shown = m_shown->request;
    const std::vector<Pane> panes =
        panesOf(shown.view.stereo, shown.warp ? shown.warp->size() : m_shown->frame.eyeSize);
    for (size_t index = 0; index < panes.size(); ++index) {
        const PixelRect area{panes[index].area.origin + shown.area.origin, panes[index].area.size};
        painter.drawImage(
            QRectF(qt(glm::dvec2(area.origin) / devicePixelRatioF()), qt(glm::dvec2(area.end()) / devicePixelRatioF())),
            m_shown->panes[index].image);
    }
}

} // namespace oriel
