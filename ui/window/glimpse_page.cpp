#include "ui/window/glimpse_page.h"

#include "core/export/export.h"

#include <QPainter>

namespace oriel {

void GlimpsePage::draw(const std::shared_ptr<const Scene>& glimpse, QSize room) {
    if (glimpse->meshes.empty())
        return;
    ExportJob job{{glimpse}};
    job.options.size = PictureSize{std::max(room.width() / 2, 1), std::max(room.height() / 2, 1)};
    job.options.samples = 1;
    if (!m_worker)
        m_worker = std::make_unique<RenderWorker>();
    m_worker->cancel();
    m_worker->add(
        [this, job, round = m_round](TileRenderer& renderer, const Progress& progress) {
            return [this, round, picture = imageOf(renderPixels(planExport(job), renderer, {}, progress))] {
                if (round != m_round)
                    return;
                m_picture = picture;
                update();
                emit drawn();
            };
        },
        [](const std::optional<QString>&) {}); // The viewport will say what is wrong.
}

void GlimpsePage::clear() {
    ++m_round;
    m_picture = {};
    if (m_worker) {
        m_worker->cancel();
        m_worker->rest();
    }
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
