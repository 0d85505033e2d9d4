#pragma once

#include "ui/viewport/live_picture.h"

#include <QOpenGLWidget>

namespace oriel {

class ViewportCanvas;

/// Fills a canvas, and shows its pictures without their leaving the graphics card.
class GlScreen : public QOpenGLWidget {
public:
    explicit GlScreen(ViewportCanvas& canvas);

protected:
    void paintGL() override;

private:
    void copyTexture(const LivePane& pane, const PixelRect& area);

    ViewportCanvas& m_canvas;
};

} // namespace oriel
