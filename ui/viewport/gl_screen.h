#pragma once

#include "ui/viewport/live_picture.h"

#include <QOpenGLWidget>

namespace oriel {

class ViewportCanvas;

/// Fills a canvas, and shows its pictures without their leaving the GPU.
class GlScreen : public QOpenGLWidget {
public:
    explicit GlScreen(ViewportCanvas& canvas);
    ~GlScreen() override;

protected:
    void paintGL() override;

private:
    void compose(const LivePicture& picture);

    ViewportCanvas& m_canvas;
    std::unique_ptr<Composer> m_composer;
};

} // namespace oriel
