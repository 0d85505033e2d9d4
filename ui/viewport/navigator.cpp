#include "ui/viewport/navigator.h"

#include "core/camera/navigation.h"
#include "core/view/framing/framing.h"
#include "core/view/framing/standpoint.h"
#include "core/view/picking.h"
#include "ui/common/widgets.h"
#include "ui/viewport/view_commands.h"

#include <QApplication>
#include <QMouseEvent>

#include <QMenu>
#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr double degreesPerPixel = 0.35;

/// Right, up and back.
const std::map<int, glm::dvec3> walkingKeys = {{Qt::Key_W, {0, 0, -1}}, {Qt::Key_S, {0, 0, 1}},
                                               {Qt::Key_A, {-1, 0, 0}}, {Qt::Key_D, {1, 0, 0}},
                                               {Qt::Key_Q, {0, -1, 0}}, {Qt::Key_E, {0, 1, 0}}};
const std::map<int, Angles> turningKeys = {
    {Qt::Key_Left, {0, 5}}, {Qt::Key_Right, {0, -5}}, {Qt::Key_Up, {5, 0}}, {Qt::Key_Down, {-5, 0}}};

} // namespace

Navigator::Navigator(ViewportHub& hub, int viewport, std::function<std::optional<Overlays>()> overlays)
    : m_hub(hub), m_viewport(viewport), m_overlays(std::move(overlays)) {
    m_walking.setInterval(16);
    connect(&m_walking, &QTimer::timeout, this, &Navigator::walk);
    m_sinceGesture.start();
    m_aiming.setSingleShot(true);
    connect(&m_aiming, &QTimer::timeout, this, [this] {
        if (m_hub.picksPoints() && m_hub.shown.contains(m_viewport))
            markTool().aim(m_cursor.value_or(glm::dvec2(-1)), m_followsAxis);
    });
}

MarkTool Navigator::markTool() const {
    return {m_hub, m_viewport, m_pixelRatio};
}

void Navigator::aimSoon(std::optional<glm::dvec2> position, bool followsAxis) {
    m_cursor = position;
    m_followsAxis = followsAxis;
    m_aiming.start();
}

bool Navigator::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Leave)
        aimSoon(std::nullopt, false);
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::MouseButtonPress)
        m_hub.document.activate(m_viewport);
    if (event->type() == QEvent::FocusOut)
        m_heldKeys.clear();
    if (!event->isInputEvent() || !m_hub.shown.contains(m_viewport))
        return false;
    const std::optional<Overlays> overlays = m_overlays();
    if (!overlays)
        return false;
    m_pixelRatio = static_cast<QWidget*>(watched)->devicePixelRatioF();
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    const bool holdsShift = static_cast<QInputEvent*>(event)->modifiers().testFlag(Qt::ShiftModifier);
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        press(*mouse, *overlays);
        return true;
    case QEvent::MouseMove:
        if (m_drag == Drag::None)
            aimSoon(overlays->inPicture(mouse->position()), holdsShift);
        drag(*mouse, *overlays);
        return true;
    case QEvent::MouseButtonRelease:
        m_hub.renderService.setDragging(false);
        m_followsAxis = holdsShift;
        if (m_drag == Drag::MarkPoint) {
            m_hub.marking.next.reset();
            emit m_hub.markingChanged();
        }
        if (std::exchange(m_drag, Drag::None) != Drag::Undecided)
            return true;
        if (mouse->button() == Qt::LeftButton)
            click(mouse->position(), *overlays);
        else if (mouse->button() == Qt::RightButton && m_hub.tool == Tool::Select)
            showMenu(*mouse);
        return true;
    case QEvent::MouseButtonDblClick:
        if (m_hub.tool == Tool::Select && mouse->button() == Qt::LeftButton && !overlays->gizmoAt(mouse->position()))
            doubleClick(overlays->inPicture(mouse->position()));
        else if (const Mark& mark = m_hub.marking.mark; !mark.points.empty() && pointCountOf(mark.kind).most > 3)
            markTool().finish();
        else
            press(*mouse, *overlays);
        return true;
    case QEvent::Wheel:
        scroll(*static_cast<QWheelEvent*>(event), *overlays);
        return true;
    case QEvent::NativeGesture:
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event); pinch->gestureType() == Qt::ZoomNativeGesture)
            zoom(overlays->inPicture(pinch->position()), std::exp(pinch->value()));
        return true;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return key(*static_cast<QKeyEvent*>(event));
    default:
        return false;
    }
}

void Navigator::moveCamera(int viewport, const QString& name, const Move& move) {
    m_hub.editView(
        viewport, name, Weight::Looking,
        [&](View& view, const Stage& stage, double aspect) {
            if (!view.aim.camera.empty())
                view.aspect.reset();
            view = pinned(view, stage, aspect);
            Placement placement = view.level ? placementOf(view).levelled(stage.upAxis()) : placementOf(view);
            move(placement, view, cameraFor(view, stage, aspect), stage);
            if (glm::length(placement.location) < Limits::largest / 10 && placement.distance() > 1e-7 * stage.size() &&
                placement.distance() < 1e6 * stage.size())
                view.aim = Aim::at(placement);
        },
        m_gesture);
}

void Navigator::continueGesture() {
    if (m_sinceGesture.restart() > 500 || m_gesture == 0)
        m_gesture = m_hub.document.newGesture();
}

void Navigator::press(const QMouseEvent& event, const Overlays& overlays) {
    m_drag = Drag::Undecided;
    m_gesture = m_hub.document.newGesture();
    m_last = event.position();
    m_pressedInPicture = overlays.inPicture(m_last);
    m_handle = event.button() == Qt::LeftButton ? overlays.handleAt(m_last) : std::nullopt;
    m_grip = event.button() == Qt::LeftButton && m_hub.tool == Tool::Select ? markTool().gripAt(m_pressedInPicture)
                                                                            : std::nullopt;
}

void Navigator::drag(const QMouseEvent& event, const Overlays& overlays) {
    const QPointF step = event.position() - m_last;
    if (m_drag == Drag::None || (m_drag == Drag::Undecided && step.manhattanLength() < 4))
        return;
    // Only the selected mark, so that no orbit changes a measurement by accident.
    if (m_grip && m_grip->mark == m_hub.selectedMark) {
        m_drag = Drag::MarkPoint;
        return markTool().move(*m_grip, overlays.inPicture(event.position()), m_gesture);
    }
    if (m_drag == Drag::Undecided) {
        const bool pans = event.buttons().testFlag(Qt::MiddleButton) || event.modifiers().testFlag(Qt::ShiftModifier);
        const bool looks = event.buttons().testFlag(Qt::RightButton) || frame().camera.projection->traits().surrounds;
        m_drag = m_handle ? Drag::Handle : (pans ? Drag::Pan : (looks ? Drag::LookAround : Drag::Orbit));
        const auto hit = pans ? pick(frame(), m_pressedInPicture) : std::nullopt;
        m_grabDepth = frame().camera.depthOf(m_handle ? m_handle->point
                                                      : (hit ? hit->point : frame().camera.placement.pointOfInterest));
        m_hub.renderService.setDragging(true);
    }
    const glm::dvec2 from = uvAt(overlays.inPicture(m_last));
    const glm::dvec2 to = uvAt(overlays.inPicture(event.position()));
    m_last = event.position();
    if (m_drag == Drag::Handle)
        return dragHandle(from, to);
    moveCamera(m_viewport, m_drag == Drag::Pan ? tr("Pan") : tr("Turn"),
               [&](Placement& placement, View& view, const Camera& camera, const Stage& stage) {
                   if (m_drag == Drag::Pan) {
                       placement = moved(placement, panOffset(camera, from, to, m_grabDepth));
                       return;
                   }
                   const bool isParallel = camera.projection->traits().isParallel;
                   const bool orbits = m_drag == Drag::Orbit || isParallel;
                   const Angles turn = orbits ? Angles{-step.y() * degreesPerPixel, -step.x() * degreesPerPixel}
                                              : dragTurn(camera, from, to);
                   placement = orbited(placement, orbits ? placement.pointOfInterest : placement.location, turn.yaw,
                                       view.level ? 0 : turn.pitch, stage.upAxis());
               });
}

void Navigator::dragHandle(glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec3 offset = -panOffset(frame().camera, from, to, m_grabDepth);
    if (const std::optional<Overlays::Handle> handle = m_handle)
        moveCamera(handle->viewport, tr("Move camera"),
                   [&](Placement& placement, View& view, const Camera&, const Stage& stage) {
                       if (handle->isTarget || view.projection->traits().surrounds)
                           placement.pointOfInterest += offset;
                       if (!handle->isTarget)
                           placement.location += offset;
                       if (const glm::dvec3 up = upVector(stage.upAxis());
                           std::abs(glm::dot(placement.forward(), up)) < 0.999)
                           placement.up = up;
                   });
}

void Navigator::click(QPointF position, const Overlays& overlays) {
    if (const auto side = overlays.gizmoAt(position))
        return ViewCommands(m_hub, m_viewport).lookFrom(*side);
    if (!PixelRect{{0, 0}, frame().size()}.contains(glm::floor(m_pressedInPicture)))
        return;
    if (m_hub.picksPoints()) {
        markTool().aim(m_pressedInPicture, m_followsAxis);
        return markTool().addPoint();
    }
    const auto hit = pick(frame(), m_pressedInPicture);
    const bool isCurrent = frame().stage->scenes() == m_hub.document.scenes();
    if (m_hub.tool == Tool::Select) {
        m_hub.selectMark(m_grip ? std::optional(m_grip->mark) : std::nullopt);
        m_hub.document.select(hit && isCurrent && !m_grip ? std::optional(hit->instance->node) : std::nullopt);
    } else if (hit) {
        const double depth = frame().camera.depthOf(hit->point);
        m_hub.editView(m_viewport, tr("Set screen plane"), Weight::Arranging,
                       [&](View& view, const Stage&, double) { view.stereo.convergence = depth; });
        m_hub.setTool(Tool::Select);
    }
}

void Navigator::showMenu(const QMouseEvent& event) {
    const auto hit =
        frame().stage->scenes() == m_hub.document.scenes() ? pick(frame(), m_pressedInPicture) : std::nullopt;
    m_hub.document.select(hit ? std::optional(hit->instance->node) : std::nullopt);
    auto* menu = new QMenu(QApplication::activeWindow());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction* action : m_hub.partActions)
        if (action->isEnabled())
            menu->addAction(action);
    menu->popup(event.globalPosition().toPoint());
}

void Navigator::doubleClick(glm::dvec2 position) {
    const auto hit = pick(frame(), position);
    if (!hit)
        return;
    m_gesture = m_hub.document.newGesture();
    m_hub.document.select(std::nullopt);
    const bool walks = frame().camera.projection->traits().surrounds;
    moveCamera(
        m_viewport, walks ? tr("Walk") : tr("Set pivot"),
        [&](Placement& placement, View&, const Camera& camera, const Stage& stage) {
            const glm::dvec3 up = upVector(stage.upAxis());
            const glm::dvec3 way = hit->point - placement.location;
            if (!walks) {
                placement = {hit->point - placement.forward() * camera.depthOf(hit->point), hit->point, placement.up};
            } else if (std::abs(glm::dot(hit->normal, up)) > 0.7 && glm::dot(way, up) < 0) {
                const auto ceiling = castRay(
                    stage, {.origin = hit->point + up * 1e-4 * stage.size(), .direction = up, .asDrawn = false});
                placement = moved(placement, way + up * eyeHeight(stage, ceiling ? ceiling->distance : infinity));
            } else {
                placement = moved(placement, 0.6 * (way - up * glm::dot(way, up))); // Towards a wall, and not into it.
            }
        });
}

void Navigator::scroll(const QWheelEvent& event, const Overlays& overlays) {
    const glm::dvec2 position = overlays.inPicture(event.position());
    if (!event.modifiers().testFlag(Qt::ShiftModifier))
        return zoom(position, std::pow(1.15, event.angleDelta().y() / 120.0));
    continueGesture();
    m_pressedInPicture = position;
    const glm::dvec2 to = overlays.inPicture(
        event.position() + (event.pixelDelta().isNull() ? event.angleDelta() / 4 : event.pixelDelta()));
    moveCamera(m_viewport, tr("Pan"), [&](Placement& placement, View&, const Camera& camera, const Stage&) {
        placement = moved(placement, panOffset(camera, uvAt(position), uvAt(to), placement.distance()));
    });
}

void Navigator::zoom(glm::dvec2 position, double factor) {
    continueGesture();
    m_pressedInPicture = position;
    const auto hit = pick(frame(), position);
    moveCamera(m_viewport, tr("Zoom"), [&](Placement& placement, View& view, Camera camera, const Stage& stage) {
        const Ray ray = camera.worldRay(uvAt(position));
        const glm::dvec3 point = hit ? hit->point : ray.at(placement.distance());
        const glm::dvec3 before = camera.placement.location;
        const bool changesLens = AnyProjection(view.projection)->magnify(factor);
        zoomAbout(camera, point, factor);
        if (const double extent = halfExtentAt(camera, placement.distance()) / stage.size();
            camera.isFlat() && !(extent > 1e-8 && extent < 1e6))
            return;
        view.projection->magnify(factor);
        placement = Placement::fromAxes(placement.location + camera.placement.location - before, placement.axes(),
                                        placement.distance() / (changesLens ? 1 : factor));
    });
}

bool Navigator::key(const QKeyEvent& event) {
    const bool isPress = event.type() == QEvent::KeyPress;
    m_isHurrying = event.modifiers().testFlag(Qt::ShiftModifier);
    if (isPress && event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return false;
    if (const auto mark = m_hub.selectedMark; isPress && mark && event.key() == Qt::Key_Delete) {
        m_hub.selectMark(std::nullopt);
        return m_hub.edit(tr("Delete mark"), Weight::Editing, [&](Workspace& workspace) {
            workspace.marks.erase(workspace.marks.begin() + std::ptrdiff_t(*mark));
        });
    }
    if (m_hub.picksPoints()) {
        aimSoon(m_cursor, event.key() == Qt::Key_Shift ? isPress : m_isHurrying);
        if (isPress && markTool().pressKey(event.key()))
            return true;
    }
    if (const auto turn = turningKeys.find(event.key()); isPress && turn != turningKeys.end()) {
        continueGesture();
        moveCamera(m_viewport, tr("Turn"), [&](Placement& placement, View& view, const Camera&, const Stage& stage) {
            const double sense = view.projection->traits().surrounds ? 1 : -1;
            placement = orbited(placement, sense > 0 ? placement.location : placement.pointOfInterest,
                                sense * turn->second.yaw, sense * turn->second.pitch, stage.upAxis());
        });
    } else if (isPress &&
               (event.key() == Qt::Key_Plus || event.key() == Qt::Key_Equal || event.key() == Qt::Key_Minus)) {
        zoom(frame().panes()[0].area.positionOf({0, 0}), event.key() == Qt::Key_Minus ? 0.8 : 1.25);
    } else if (!walkingKeys.contains(event.key())) {
        return false;
    } else if (!event.isAutoRepeat() && !isPress) {
        m_heldKeys.erase(event.key());
    } else if (!event.isAutoRepeat()) {
        m_heldKeys.insert(event.key());
        if (!m_walking.isActive()) {
            m_gesture = m_hub.document.newGesture();
            m_sinceStep.start();
            m_walking.start();
        }
        walk();
    }
    return true;
}

void Navigator::walk() {
    if (m_heldKeys.empty())
        return m_walking.stop();
    glm::dvec3 way(0);
    for (const int held : m_heldKeys)
        way += walkingKeys.at(held);
    const double seconds = std::clamp(double(m_sinceStep.restart()) / 1000, 0.005, 0.1);
    moveCamera(m_viewport, tr("Walk"), [&](Placement& placement, View&, const Camera&, const Stage& stage) {
        // Walking keeps its height; Q and E fly.
        const glm::dmat3 axes = placement.levelled(stage.upAxis()).axes();
        placement = moved(placement, axes * way * stage.size() * seconds * (m_isHurrying ? 0.45 : 0.12));
    });
}

} // namespace oriel
