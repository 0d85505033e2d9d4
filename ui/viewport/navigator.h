#pragma once

#include "ui/viewport/mark_tool.h"
#include "ui/viewport/overlays.h"

#include <QElapsedTimer>
#include <QTimer>

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace oriel {

/// Turns a viewport's mouse, trackpad and key events into edits.
class Navigator : public QObject {
    Q_OBJECT

public:
    /// `overlays` gives those of the picture on show, if there is one.
    Navigator(ViewportHub& hub, int viewport, std::function<std::optional<Overlays>()> overlays);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Drag { None, Undecided, Orbit, LookAround, Pan, Handle, MarkPoint };
    using Move = std::function<void(Placement& placement, View& view, const Camera& camera, const Stage& stage)>;

    const Frame& frame() const { return m_hub.shown.at(m_viewport).frame; }
    glm::dvec2 uvAt(glm::dvec2 position) const { return frame().paneAt(m_pressedInPicture).area.uvAt(position); }
    void moveCamera(int viewport, const QString& name, const Move& move);
    /// Wheel steps and pinches that follow each other closely are one step of undo.
    void continueGesture();

    void press(const QMouseEvent& event, const Overlays& overlays);
    void drag(const QMouseEvent& event, const Overlays& overlays);
    void dragHandle(glm::dvec2 from, glm::dvec2 to);
    void click(QPointF position, const Overlays& overlays);
    MarkTool markTool() const;
    /// Snaps to what is under the cursor, once the events that are waiting have been dealt with.
    void aimSoon(std::optional<glm::dvec2> position, bool followsAxis);
    void showMenu(const QMouseEvent& event);
    void doubleClick(glm::dvec2 position);
    void scroll(const QWheelEvent& event, const Overlays& overlays);
    void zoom(glm::dvec2 position, double factor);
    bool key(const QKeyEvent& event);
    void walk();

    ViewportHub& m_hub;
    int m_viewport;
    std::function<std::optional<Overlays>()> m_overlays;

    Drag m_drag = Drag::None;
    int m_gesture = 0;
    QElapsedTimer m_sinceGesture;
    QPointF m_last;
    glm::dvec2 m_pressedInPicture{0};
    double m_grabDepth = 1;
    std::optional<Overlays::Handle> m_handle;
    std::optional<MarkTool::Grip> m_grip;

    double m_pixelRatio = 1;
    std::optional<glm::dvec2> m_cursor; ///< In the picture.
    bool m_followsAxis = false;
    QTimer m_aiming;

    std::set<int> m_heldKeys;
    bool m_isHurrying = false;
    QTimer m_walking;
    QElapsedTimer m_sinceStep;
};

} // namespace oriel
