#include "ui/window/glimpse_page.h"

#include <QPainter>

namespace oriel {

GlimpsePage::GlimpsePage(RenderService& service) : m_service(service) {
    connect(&service, &RenderService::pictureReady, this, [this] {
        const auto picture = m_service.take(this);
        if (!picture || picture->panes.empty())
            return;
        m_picture = picture->panes[0].image;
        update();
        emit drawn();
    });
}

void GlimpsePage::draw(const std::shared_ptr<const Scene>& glimpse, QSize room) {
    if (!glimpse->meshes.empty())
        m_service.submit(this, {.stage = std::make_shared<const Stage>(Scenes{glimpse}),
                                .area = {{0, 0}, {room.width(), room.height()}},
                                .showQuality = ShowQuality::Fast});
}

void GlimpsePage::clear() {
    m_service.forget(this);
    m_picture = {};
}

void GlimpsePage::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    QRect area({}, m_picture.size().scaled(size(), Qt::KeepAspectRatioByExpanding));
    area.moveCenter(rect().center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(area, m_picture);
    painter.setPen(Qt::white);
    painter.drawText(rect().adjusted(0, 0, 0, -fontMetrics().height()), Qt::AlignHCenter | Qt::AlignBottom,
                     tr("A first glimpse. The model is still being read."));
}

} // namespace oriel
