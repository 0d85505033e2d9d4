#pragma once

#include "core/document/document.h"
#include "ui/common/render_worker.h"

#include <QPixmap>
#include <QTimer>

namespace oriel {
/// Small pictures of the saved views. Each is drawn again only when what it shows has changed, and when edits pause.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    static constexpr QSize size{96, 64};

    /// They are made only while `shownIn` is visible.
    Thumbnails(const Document& document, const QWidget& shownIn);

    /// Null until it has been drawn.
    QPixmap of(const std::string& view) const;
    void updateSoon() { m_pause.start(); }

signals:
    void drawn();

private:
    struct Thumbnail {
        Shot shot;
        QPixmap picture;
    };

    void drawNext();

    const Document& m_document;
    const QWidget& m_shownIn;
    std::map<std::string, Thumbnail> m_thumbnails; ///< By the view's name.
    int m_models = 0;                              ///< Counts their changes.
    bool m_isDrawing = false;
    QTimer m_pause;
    std::unique_ptr<RenderWorker> m_worker; ///< Made when first needed.
};

} // namespace oriel
