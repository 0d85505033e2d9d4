#include "ui/viewport/gl_screen.h"

#include "core/raster/composer.h"
#include "ui/viewport/viewport_canvas.h"

#include <QPainter>
#include <QVBoxLayout>

namespace oriel {

GlScreen::GlScreen(ViewportCanvas& canvas) : QOpenGLWidget(&canvas), m_canvas(canvas) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    auto* layout = new QVBoxLayout(&canvas);
    layout->setContentsMargins({});
    layout->addWidget(this);
}

GlScreen::~GlScreen() {
    makeCurrent();
    m_composer.reset();
    doneCurrent();
}

void GlScreen::compose(const LivePicture& picture) {
    if (!m_composer)
        m_composer = std::make_unique<Composer>();
    const int height = (size() * devicePixelRatioF()).height();

    const Frame& frame = picture.frame;
    const std::vector<Pane> panes = frame.panes();
    for (size_t index = 0; index < panes.size(); ++index) {
        const PixelRect area{panes[index].area.origin + picture.request.area.origin, panes[index].area.size};
        std::span<const gl::Texture> eyes = picture.panes[index];
        if (frame.stereo.mode == StereoMode::QuadBuffer) {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
            eyes = eyes.subspan(currentTargetBuffer() == RightBuffer ? 1 : 0);
#endif
            eyes = eyes.first(1);
        }
        gl::confine({area.origin.x, height - area.end().y}, area.size);
        m_composer->draw(frame.stereo, eyes, Composer::Target::Screen,
                         m_canvas.cornerOnScreen() + glm::ivec2(0, height - 1));
    }
    glDisable(GL_SCISSOR_TEST);
}

void GlScreen::paintGL() {
    const QColor surround = ViewportCanvas::surround;
    glClearColor(surround.redF(), surround.greenF(), surround.blueF(), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (const LivePicture* picture = m_canvas.takeNewest(); picture && picture->failure.empty())
        compose(*picture);
    QPainter painter(this);
    m_canvas.paintOverlays(painter);
}

} // namespace oriel
