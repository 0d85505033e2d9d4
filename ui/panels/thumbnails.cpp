#include "ui/panels/thumbnails.h"

#include "core/document/document_exports.h"
#include "core/export/export.h"

#include <QWidget>

namespace oriel {
Thumbnails::Thumbnails(const Document& document, const QWidget& shownIn) : m_document(document), m_shownIn(shownIn) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(400);
    connect(&m_pause, &QTimer::timeout, this, &Thumbnails::drawNext);
    document.observe(Change::Models, this, [this] {
        ++m_models;
        m_thumbnails.clear();
    });
    document.observe(Change::Models | Change::Look | Change::Staging | Change::Time | Change::SavedViews, this,
                     [this] { updateSoon(); });
}

QPixmap Thumbnails::of(const std::string& view) const {
    const auto found = m_thumbnails.find(view);
    return found == m_thumbnails.end() ? QPixmap() : found->second.picture;
}

void Thumbnails::drawNext() {
    if (m_isDrawing || m_pause.isActive())
        return;
    const Workspace& workspace = m_document.workspace();
    std::erase_if(m_thumbnails, [&](const auto& entry) {
        return std::ranges::count(workspace.savedViews, entry.first, &NamedView::name) == 0;
    });
    for (const NamedView& saved : workspace.savedViews) {
        Shot shot{{}, workspace.look, workspace.staging};
        saved.applyTo(shot);
        shot.view.stereo = {};
        shot.view.isTraced = false; // Its light would take seconds, however small the picture.
        const auto known = m_thumbnails.find(saved.name);
        if (!m_shownIn.isVisible() || (known != m_thumbnails.end() && known->second.shot == shot))
            continue;

        const auto take = [this, shot, name = saved.name, models = m_models](const QImage& image) {
            if (models == m_models)
                m_thumbnails[name] = {shot, QPixmap::fromImage(image)};
            m_isDrawing = false;
            emit drawn();
            drawNext();
        };
        ExportJob job{m_document.scenes(), shot};
        // At twice the size, for screens that are scaled and for lines that are a pixel wide.
        job.options.size = shot.view.naturalAspect() ? PictureSize{2 * size.width()}
                                                     : PictureSize{2 * size.width(), 2 * size.height()};
        if (!m_worker)
            m_worker = std::make_unique<RenderWorker>();
        m_isDrawing = true;
        m_worker->add(
            [=](TileRenderer& renderer, const Progress& progress) {
                ExportPlan plan = planExport(job);
                plan.coarsensScans = true;
                return [take, image = imageOf(renderPixels(plan, renderer, {}, progress))] { take(image); };
            },
            [=](const std::optional<QString>&) { take({}); }); // The viewport says what is wrong, once it is recalled.
        return;
    }
    if (m_worker)
        m_worker->rest();
}

} // namespace oriel
