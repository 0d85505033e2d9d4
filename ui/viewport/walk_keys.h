#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QElapsedTimer>
#include <QTimer>

#include <set>

class QKeyEvent;

namespace oriel {

/// Walks a viewport's camera for as long as W, A, S, D, Q or E is held.
class WalkKeys : public QObject {
    Q_OBJECT

public:
    WalkKeys(ViewportHub& hub, int viewport);

    /// Returns whether it was one of them.
    bool take(const QKeyEvent& event);
    /// Of the walk that is going on. Looking around meanwhile must join it, or each tick would be a step of undo.
    std::optional<int> gesture() const { return m_stepping.isActive() ? std::optional(m_gesture) : std::nullopt; }
    void releaseAll() { m_heldKeys.clear(); }

private:
    void step();

    ViewportHub& m_hub;
    int m_viewport;
    int m_gesture = 0;
    std::set<int> m_heldKeys;
    bool m_isHurrying = false;
    QTimer m_stepping;
    QElapsedTimer m_sinceStep;
};

} // namespace oriel
