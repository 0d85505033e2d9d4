#include "ui/viewport/walk_keys.h"

#include "core/camera/navigation.h"
#include "core/view/walking.h"

#include <QKeyEvent>

namespace oriel {
namespace {

/// Right, up and back.
const std::map<int, glm::dvec3> walkingKeys = {{Qt::Key_W, {0, 0, -1}}, {Qt::Key_S, {0, 0, 1}},
                                               {Qt::Key_A, {-1, 0, 0}}, {Qt::Key_D, {1, 0, 0}},
                                               {Qt::Key_Q, {0, -1, 0}}, {Qt::Key_E, {0, 1, 0}}};

} // namespace

WalkKeys::WalkKeys(ViewportHub& hub, int viewport) : m_hub(hub), m_viewport(viewport) {
    m_stepping.setInterval(16);
    connect(&m_stepping, &QTimer::timeout, this, &WalkKeys::step);
}

bool WalkKeys::take(const QKeyEvent& event) {
    const bool isPress = event.type() == QEvent::KeyPress;
    m_isHurrying = event.key() == Qt::Key_Shift ? isPress : event.modifiers().testFlag(Qt::ShiftModifier);
    if (!walkingKeys.contains(event.key()))
        return false;
    if (event.isAutoRepeat())
        return true;
    if (!isPress) {
        m_heldKeys.erase(event.key());
        return true;
    }
    m_heldKeys.insert(event.key());
    if (!m_stepping.isActive()) {
        m_gesture = m_hub.document.newGesture();
        m_sinceStep.start();
        m_stepping.start();
    }
    step();
    return true;
}

void WalkKeys::step() {
    constexpr double metresASecond = 2;
    if (m_heldKeys.empty())
        return m_stepping.stop();
    glm::dvec3 way(0);
    for (const int held : m_heldKeys)
        way += walkingKeys.at(held);
    way *= std::clamp(double(m_sinceStep.restart()) / 1000, 0.005, 0.1) * (m_isHurrying ? 3.5 : 1);
    m_hub.moveCamera(
        m_viewport, tr("Walk"), m_gesture, [&](Placement& placement, View& view, const Camera&, const Stage& stage) {
            const glm::dmat3 axes = placement.levelled(stage.upAxis()).axes();
            const double flyingSpeed = 0.12 * stage.size();
            if (!m_hub.stopsAtWalls || way.y != 0 || view.projection->traits().isParallel ||
                !heightAboveFloor(stage, placement.location)) {
                placement = moved(placement, axes * way * flyingSpeed);
                return;
            }
            const Stride stride = walked(stage, placement.location, axes * way * metresASecond / stage.metresPerUnit());
            placement = moved(placement, stride.eye - placement.location);
            if (stride.isBlocked)
                emit m_hub.said(tr("A wall or a drop is in the way. To pass, turn off View > Walking Stops at Walls."));
        });
}

} // namespace oriel
