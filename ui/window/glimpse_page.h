#pragma once

#include "ui/common/render_worker.h"

#include <QWidget>

namespace oriel {

/// Takes the viewports' place while a huge model is being opened, with a rough picture of what has been read.
class GlimpsePage : public QWidget {
    Q_OBJECT

public:
    void draw(const std::shared_ptr<const Scene>& glimpse, QSize room);
    /// Also drops the pictures that are still to come.
    void clear();

signals:
    void drawn();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage m_picture;
    std::unique_ptr<RenderWorker> m_worker; ///< Made when first needed.
    int m_round = 0;                        ///< Each clearing starts a new one.
};

} // namespace oriel
