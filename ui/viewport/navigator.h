#pragma once

#include "core/scene/query/queries.h"
#include "ui/viewport/handle_drag.h"
#include "ui/viewport/mark_tool.h"
#include "ui/viewport/overlays.h"
#include "ui/viewport/walk_keys.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QRubberBand>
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
    enum class Drag { None, Undecided, Orbit, LookAround, Pan, CameraDot, FlightKey, MarkPoint, Handle, Box, Light };

    const Frame& frame() const { return m_hub.shown.at(m_viewport).frame; }
    glm::dvec2 uvAt(glm::dvec2 position) const { return frame().paneAt(m_pressedInPicture).area.uvAt(position); }
    void moveCamera(int viewport, const QString& name, const ViewportHub::Move& move) {
        m_hub.moveCamera(viewport, name, m_walkKeys.gesture().value_or(m_gesture), move);
    }
    /// Wheel steps and pinches that follow each other closely are one step of undo.
    void continueGesture();

    void press(const QMouseEvent& event, const Overlays& overlays);
    void hover(const QMouseEvent& event, const Overlays& overlays);
    void startDrag(const QMouseEvent& event, QWidget& canvas);
    void drag(const QMouseEvent& event, const Overlays& overlays);
    void dragCameraDot(glm::dvec2 from, glm::dvec2 to);
    void dragFlightKey(glm::dvec2 from, glm::dvec2 to);
    void moveLight(glm::dvec2 position);
    void release(const QMouseEvent& event, const Overlays& overlays);
    void click(const QMouseEvent& event, const Overlays& overlays);
    /// Nothing while the picture on show is of other models than the document's.
    std::optional<Hit> partAt(glm::dvec2 position) const;
    MarkTool markTool() const;
    /// Snaps to what is under the cursor, once the events that are waiting have been dealt with.
    void aimSoon(std::optional<glm::dvec2> position, bool followsAxis);
    void showMenu(const QMouseEvent& event);
    void doubleClick(glm::dvec2 position);
    void scroll(const QWheelEvent& event, const Overlays& overlays);
    void zoom(glm::dvec2 position, double factor);
    bool key(const QKeyEvent& event);

    ViewportHub& m_hub;
    int m_viewport;
    std::function<std::optional<Overlays>()> m_overlays;

    Drag m_drag = Drag::None;
    int m_gesture = 0;
    QElapsedTimer m_sinceGesture;
    QPointF m_last;
    glm::dvec2 m_pressedInPicture{0};
    double m_grabDepth = 1;
    std::optional<Overlays::CameraDot> m_cameraDot;
    std::optional<size_t> m_flightKey;
    std::optional<Handle> m_handle;
    std::optional<HandleDrag> m_handleDrag;
    QPointer<QRubberBand> m_box;
    std::optional<MarkTool::Grip> m_grip;

    double m_pixelRatio = 1;
    std::optional<glm::dvec2> m_cursor; ///< In the picture.
    bool m_followsAxis = false;
    QTimer m_aiming;

    WalkKeys m_walkKeys{m_hub, m_viewport};
};

} // namespace oriel
