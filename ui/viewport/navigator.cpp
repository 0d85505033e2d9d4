#include "ui/viewport/navigator.h"

#include "core/camera/navigation.h"
#include "core/view/framing/framing.h"
#include "core/view/picking.h"
#include "core/view/walking.h"
#include "ui/common/widgets.h"
#include "ui/viewport/find_commands.h"
#include "ui/viewport/part_commands.h"
#include "ui/viewport/view_commands.h"

#include <QApplication>
#include <QMouseEvent>

#include <QMenu>
#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr double degreesPerPixel = 0.35;

const std::map<int, Angles> turningKeys = {
    {Qt::Key_Left, {0, 5}}, {Qt::Key_Right, {0, -5}}, {Qt::Key_Up, {5, 0}}, {Qt::Key_Down, {-5, 0}}};

} // namespace

Navigator::Navigator(ViewportHub& hub, int viewport, std::function<std::optional<Overlays>()> overlays)
    : m_hub(hub), m_viewport(viewport), m_overlays(std::move(overlays)) {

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
        m_walkKeys.releaseAll();
    if (!event->isInputEvent() || !m_hub.shown.contains(m_viewport))
        return false;
    const std::optional<Overlays> overlays = m_overlays();
    if (!overlays)
        return false;
    m_pixelRatio = static_cast<QWidget*>(watched)->devicePixelRatioF();
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);

    switch (event->type()) {
    case QEvent::MouseButtonPress:
        press(*mouse, *overlays);
        return true;
    case QEvent::MouseMove:
        if (m_drag == Drag::Undecided && (mouse->position() - m_last).manhattanLength() >= 4)
            startDrag(*mouse, *static_cast<QWidget*>(watched));
        m_drag == Drag::None ? hover(*mouse, *overlays) : drag(*mouse, *overlays);
        return true;
    case QEvent::MouseButtonRelease:
        release(*mouse, *overlays);
        return true;
    case QEvent::MouseButtonDblClick:
        if (m_hub.tool == Tool::Select && mouse->button() == Qt::LeftButton && mouse->modifiers() == Qt::NoModifier &&
            !overlays->gizmoAt(mouse->position()))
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

void Navigator::continueGesture() {
    if (m_sinceGesture.restart() > 500 || m_gesture == 0)
        m_gesture = m_hub.document.newGesture();
}

void Navigator::press(const QMouseEvent& event, const Overlays& overlays) {
    m_drag = Drag::Undecided;
    m_gesture = m_hub.document.newGesture();
    m_last = event.position();
    m_pressedInPicture = overlays.inPicture(m_last);
    m_handleDrag.reset();
    delete m_box;
    m_cameraDot = event.button() == Qt::LeftButton ? overlays.cameraDotAt(m_last) : std::nullopt;
    m_flightKey =
        event.button() == Qt::LeftButton && m_hub.tool == Tool::Select ? overlays.flightKeyAt(m_last) : std::nullopt;
    m_handle = event.button() == Qt::LeftButton ? overlays.handles().handleAt(fromQt(m_last)) : std::nullopt;
    m_grip = event.button() == Qt::LeftButton && m_hub.tool == Tool::Select ? markTool().gripAt(m_pressedInPicture)
                                                                            : std::nullopt;
}

void Navigator::hover(const QMouseEvent& event, const Overlays& overlays) {
    aimSoon(overlays.inPicture(event.position()), event.modifiers().testFlag(Qt::ShiftModifier));
    if (const auto handle = overlays.handles().handleAt(fromQt(event.position()));
        std::exchange(m_hub.pointedHandle, handle) != handle)
        emit m_hub.handleChanged();
}

void Navigator::startDrag(const QMouseEvent& event, QWidget& canvas) {
    const bool drawsBox =
        m_hub.tool == Tool::Box || (m_hub.tool == Tool::Select && event.modifiers().testFlag(Qt::ControlModifier));
    if (m_handle) {
        m_drag = Drag::Handle;
        m_handleDrag.emplace(m_hub, m_viewport, *m_handle, m_pressedInPicture);
    } else if (const FlightPath* path = m_hub.flightPlayer.path();
               path && m_flightKey && *m_flightKey < path->keyCount()) {
        m_drag = Drag::FlightKey;
        m_grabDepth = frame().camera.depthOf(path->placeOf(*m_flightKey));
    } else if (m_grip && m_grip->mark == m_hub.selectedMark) {
        m_drag = Drag::MarkPoint; // Only the selected mark, so that no orbit changes a measurement by accident.
    } else if (drawsBox && event.buttons().testFlag(Qt::LeftButton)) {
        m_drag = Drag::Box;
        m_box = new QRubberBand(QRubberBand::Rectangle, &canvas);
        m_box->show();
    } else if (m_hub.tool == Tool::Light && event.buttons() == Qt::LeftButton && event.modifiers() == Qt::NoModifier) {
        m_drag = Drag::Light;
        m_hub.renderService.setDragging(true);
    } else {
        // A rollout and a vessel's drawing cannot be turned.
        const bool pans = event.buttons().testFlag(Qt::MiddleButton) || event.modifiers().testFlag(Qt::ShiftModifier) ||
                          frame().camera.projection->traits().sharesNoEye || frame().vessel;
        const bool looks = event.buttons().testFlag(Qt::RightButton) || frame().camera.projection->traits().surrounds;
        m_drag = m_cameraDot ? Drag::CameraDot : (pans ? Drag::Pan : (looks ? Drag::LookAround : Drag::Orbit));
        const auto hit = pans ? pick(frame(), m_pressedInPicture) : std::nullopt;
        m_grabDepth = frame().camera.depthOf(
            m_cameraDot ? m_cameraDot->point : (hit ? hit->point : frame().camera.placement.pointOfInterest));
        m_hub.renderService.setDragging(true);
    }
}

void Navigator::drag(const QMouseEvent& event, const Overlays& overlays) {
    if (m_drag == Drag::Undecided)
        return;
    if (m_handleDrag)
        return m_handleDrag->moveTo(overlays.inPicture(event.position()),
                                    event.modifiers().testFlag(Qt::ShiftModifier));
    if (m_grip && m_drag == Drag::MarkPoint)
        return markTool().move(*m_grip, overlays.inPicture(event.position()), m_gesture);
    if (m_box)
        return m_box->setGeometry(QRectF(m_last, event.position()).normalized().toRect());
    if (m_drag == Drag::Light)
        return moveLight(overlays.inPicture(event.position()));

    const QPointF step = event.position() - m_last;
    const glm::dvec2 from = uvAt(overlays.inPicture(m_last));
    const glm::dvec2 to = uvAt(overlays.inPicture(event.position()));
    m_last = event.position();
    if (m_drag == Drag::CameraDot)
        return dragCameraDot(from, to);
    if (m_drag == Drag::FlightKey)
        return dragFlightKey(from, to);
    if (frame().camera.projection->traits().sharesNoEye)
        return FindCommands(m_hub, m_viewport).slideRollout(from, to, m_gesture);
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

void Navigator::dragCameraDot(glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec3 offset = -panOffset(frame().camera, from, to, m_grabDepth);
    if (const std::optional<Overlays::CameraDot> dot = m_cameraDot)
        moveCamera(
            dot->viewport, tr("Move camera"), [&](Placement& placement, View& view, const Camera&, const Stage& stage) {
                if (dot->isTarget || view.projection->traits().surrounds)
                    placement.pointOfInterest += offset;
                if (!dot->isTarget)
                    placement.location += offset;
                if (const glm::dvec3 up = upVector(stage.upAxis()); std::abs(glm::dot(placement.forward(), up)) < 0.999)
                    placement.up = up;
            });
}

void Navigator::dragFlightKey(glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec3 offset = -panOffset(frame().camera, from, to, m_grabDepth);
    const std::optional<size_t> flight = m_hub.flightPlayer.chosen();
    const auto move = [&](Workspace& workspace) {
        const std::vector<FlightKey>& keys = workspace.flights.at(*flight).keys;
        for (NamedView& saved : workspace.savedViews)
            if (*m_flightKey < keys.size() && saved.name == keys[*m_flightKey].view) {
                saved.view = pinned(saved.view, *m_hub.document.stage(), 16.0 / 9);
                saved.view.aim = Aim::at(moved(placementOf(saved.view), offset));
            }
    };
    if (flight)
        m_hub.edit(tr("Move key"), Weight::Editing, move, m_gesture);
}

void Navigator::moveLight(glm::dvec2 position) {
    const glm::dvec2 size = frame().paneAt(m_pressedInPicture).area.size;
    FindCommands(m_hub, m_viewport)
        .moveLightTo(uvAt(position) * size / 2.0 / FindCommands::lightRingRadius(size), m_gesture);
}

void Navigator::release(const QMouseEvent& event, const Overlays& overlays) {
    const Drag ended = std::exchange(m_drag, Drag::None);
    m_hub.renderService.setDragging(false);
    m_followsAxis = event.modifiers().testFlag(Qt::ShiftModifier);
    m_handleDrag.reset();
    delete m_box;
    if (ended == Drag::MarkPoint) {
        m_hub.marking.next.reset();
        emit m_hub.markingChanged();
    } else if (ended == Drag::Box && frame().stage->scenes() == m_hub.document.scenes()) {
        const glm::dvec2 end = overlays.inPicture(event.position());
        const bool adds = m_hub.tool == Tool::Select || event.modifiers() != Qt::NoModifier;
        m_hub.setTool(Tool::Select);
        Selection parts = partsInBox(frame(), m_pressedInPicture, end,
                                     end.x > m_pressedInPicture.x ? BoxTest::Within : BoxTest::Touching);
        if (adds)
            parts.insert(m_hub.document.selection().begin(), m_hub.document.selection().end());
        PartCommands(m_hub).select(parts);
    } else if (ended == Drag::Undecided && event.button() == Qt::LeftButton) {
        click(event, overlays);
    } else if (ended == Drag::Undecided && event.button() == Qt::RightButton && m_hub.tool == Tool::Select) {
        showMenu(event);
    }
}

std::optional<Hit> Navigator::partAt(glm::dvec2 position) const {
    return frame().stage->scenes() == m_hub.document.scenes() ? pick(frame(), position) : std::nullopt;
}

void Navigator::click(const QMouseEvent& event, const Overlays& overlays) {
    if (const auto side = overlays.gizmoAt(event.position()))
        return ViewCommands(m_hub, m_viewport).lookFrom(*side);
    if (!PixelRect{{0, 0}, frame().size()}.contains(glm::floor(m_pressedInPicture)))
        return;
    if (m_hub.tool == Tool::Light)
        return moveLight(m_pressedInPicture);
    if (m_hub.picksPoints()) {
        markTool().aim(m_pressedInPicture, m_followsAxis);
        return markTool().addPoint();
    }
    const auto hit = partAt(m_pressedInPicture);
    if (m_hub.tool == Tool::Select || m_hub.tool == Tool::Box) {
        m_hub.selectMark(m_grip ? std::optional(m_grip->mark) : std::nullopt);
        PartCommands(m_hub).click(hit && !m_grip ? hit->instance : nullptr, event.modifiers());
    } else if (hit && m_hub.tool == Tool::Stand) {
        ViewCommands(m_hub, m_viewport).standOn(*hit);
    } else if (hit) {
        const double depth = frame().camera.depthOf(hit->point);
        m_hub.editView(m_viewport, tr("Set screen plane"), Weight::Arranging,
                       [&](View& view, const Stage&, double) { view.stereo.convergence = depth; });
        m_hub.setTool(Tool::Select);
    }
}

void Navigator::showMenu(const QMouseEvent& event) {
    const auto hit = partAt(m_pressedInPicture);
    Document& document = m_hub.document;
    if (hit && covers(document.selection(), document.scenes(), hit->instance->node))
        document.select(document.selection(), MaterialId{hit->instance->node.model, hit->instance->materialIndex});
    else
        PartCommands(m_hub).click(hit ? hit->instance : nullptr, {});
    auto* menu = new QMenu(QApplication::activeWindow());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction* action : m_hub.partActions)
        if (action->isEnabled())
            menu->addAction(action);
    if (hit && isFloor(*hit, frame().stage->upAxis()))
        menu->addAction(tr("Stand Here"), this,
                        [this, floor = *hit] { ViewCommands(m_hub, m_viewport).standOn(floor); });
    menu->popup(event.globalPosition().toPoint());
}

void Navigator::doubleClick(glm::dvec2 position) {
    const auto hit = pick(frame(), position);
    if (!hit)
        return;
    m_gesture = m_hub.document.newGesture();
    m_hub.document.select({});
    if (frame().camera.projection->traits().sharesNoEye)
        return FindCommands(m_hub, m_viewport).slideRollout(uvAt(position), {0, 0}, m_gesture);
    const bool isPlan = frame().camera.projection->traits().isParallel && !frame().stage->sections().empty() &&
                        glm::dot(frame().camera.placement.forward(), upVector(frame().stage->upAxis())) < -0.999;
    if (isPlan)
        return ViewCommands(m_hub, m_viewport).standOn(*hit);
    const bool walks = frame().camera.projection->traits().surrounds;
    moveCamera(
        m_viewport, walks ? tr("Walk") : tr("Set pivot"),
        [&](Placement& placement, View&, const Camera& camera, const Stage& stage) {
            const glm::dvec3 up = upVector(stage.upAxis());
            const glm::dvec3 way = hit->point - placement.location;
            if (!walks) {
                placement = {hit->point - placement.forward() * camera.depthOf(hit->point), hit->point, placement.up};
            } else if (isFloor(*hit, stage.upAxis()) && glm::dot(way, up) < 0) {
                placement = moved(placement, eyeAbove(stage, hit->point) - placement.location);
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
    if (frame().camera.projection->traits().sharesNoEye)
        return FindCommands(m_hub, m_viewport).slideRollout(uvAt(position), uvAt(to), m_gesture);
    moveCamera(m_viewport, tr("Pan"), [&](Placement& placement, View&, const Camera& camera, const Stage&) {
        placement = moved(placement, panOffset(camera, uvAt(position), uvAt(to), placement.distance()));
    });
}

void Navigator::zoom(glm::dvec2 position, double factor) {
    continueGesture();
    m_pressedInPicture = position;
    if (frame().camera.projection->traits().sharesNoEye)
        return FindCommands(m_hub, m_viewport).zoomRollout(uvAt(position), factor, m_gesture);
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

    if (isPress && event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return false;
    if (const auto mark = m_hub.selectedMark; isPress && mark && event.key() == Qt::Key_Delete) {
        m_hub.selectMark(std::nullopt);
        return m_hub.edit(tr("Delete mark"), Weight::Editing, [&](Workspace& workspace) {
            workspace.marks.erase(workspace.marks.begin() + std::ptrdiff_t(*mark));
        });
    }
    if (m_hub.picksPoints()) {
        aimSoon(m_cursor, event.key() == Qt::Key_Shift ? isPress : event.modifiers().testFlag(Qt::ShiftModifier));
        if (isPress && markTool().pressKey(event.key()))
            return true;
    }
    if (const auto turn = turningKeys.find(event.key()); isPress && turn != turningKeys.end()) {
        continueGesture();
        if (frame().camera.projection->traits().sharesNoEye) {
            FindCommands(m_hub, m_viewport)
                .slideRollout({0, 0}, glm::dvec2(turn->second.yaw, -turn->second.pitch) / 50.0, m_gesture);
            return true;
        }
        moveCamera(m_viewport, tr("Turn"), [&](Placement& placement, View& view, const Camera&, const Stage& stage) {
            const double sense = view.projection->traits().surrounds ? 1 : -1;
            placement = orbited(placement, sense > 0 ? placement.location : placement.pointOfInterest,
                                sense * turn->second.yaw, sense * turn->second.pitch, stage.upAxis());
        });
    } else if (isPress &&
               (event.key() == Qt::Key_Plus || event.key() == Qt::Key_Equal || event.key() == Qt::Key_Minus)) {
        zoom(frame().panes()[0].area.positionOf({0, 0}), event.key() == Qt::Key_Minus ? 0.8 : 1.25);
    } else {
        return m_walkKeys.take(event);
    }
    return true;
}

} // namespace oriel
