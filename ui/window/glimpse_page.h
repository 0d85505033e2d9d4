#pragma once

#include "ui/viewport/render_service.h"

#include <QWidget>

namespace oriel {

/// Takes the viewports' place while a huge model is being opened, with a rough picture of what has been read.
class GlimpsePage : public QWidget {
    Q_OBJECT

public:
    explicit GlimpsePage(RenderService& service);
    ~GlimpsePage() override { clear(); }

    void draw(const std::shared_ptr<const Scene>& glimpse, QSize room);
    /// Also drops the picture that is still to come.
    void clear();

signals:
    void drawn();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    RenderService& m_service;
    QImage m_picture;
};

} // namespace oriel
