#pragma once

#include "ui/viewport/drawing_overlay.h"
#include "ui/viewport/navigator.h"

#include <QWidget>

namespace oriel {

class GlScreen;

/// Shows one viewport's picture, and asks for a new one whenever something that it depends on changes.
class ViewportCanvas : public QWidget {
    Q_OBJECT

public:
    ViewportCanvas(ViewportHub& hub, int viewport);
    ~ViewportCanvas() override;

    /// Null before the first.
    const LivePicture* picture() const { return m_picture.get(); }
    /// Whether the picture on show is exact and up to date.
    bool isSettled() const { return m_picture && m_picture->isFinal && m_picture->request == m_request; }
    const DrawingOverlay& drawing() const { return m_drawing; }
    /// Whether overlays are painted with smooth edges, which takes an OpenGL widget too long while it moves.
    bool hasSmoothOverlays() const { return !m_glScreen || !m_resting.isActive(); }
    /// Stops following the document, whose next viewport may get the same number.
    void retire();
    /// Why quad-buffered stereo cannot be used; empty if it can.
    static QString quadBufferObstacle();

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    friend GlScreen;
    static constexpr QRgb surround = 0xFF131417;

    void request();
    void redraw();
    /// Which view of a light field stands in for it just now. Nothing for a quilt that is shown whole.
    std::optional<EyePlace> previewedEye(const Stereo& stereo);
    /// A hidden viewport must not keep a closed model in memory.
    void release();
    std::optional<Overlays> overlays() const;
    /// In device pixels.
    glm::ivec2 cornerOnScreen() const;
    void takeNewest();
    /// With their areas in device pixels. Only quad-buffered stereo has a second buffer.
    std::vector<std::pair<const LivePane*, PixelRect>> panesIn(size_t buffer) const;
    void paintImages(QPainter& painter, size_t buffer) const;
    void paintOverlays(QPainter& painter);
    void paintTraceProgress(QPainter& painter, double share) const;

    ViewportHub& m_hub;
    int m_viewport;
    Navigator m_navigator;
    PictureRequest m_request;
    std::unique_ptr<LivePicture> m_picture;
    DrawingOverlay m_drawing;
    GlScreen* m_glScreen = nullptr; ///< Unless all pictures come as images.
    QTimer m_resting;               ///< Runs for a moment after any viewport's picture has changed.
    QTimer m_wobbling;
    // As last painted.
    bool m_wasActive = false;
    bool m_showedCameras = false;
};

} // namespace oriel
