#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QCoreApplication>

namespace oriel {

/// One drag of a handle, which is one step of undo. Positions are in the packed picture's pixels.
class HandleDrag {
    Q_DECLARE_TR_FUNCTIONS(HandleDrag)

public:
    HandleDrag(ViewportHub& hub, int viewport, const Handle& handle, glm::dvec2 position);
    HandleDrag(const HandleDrag&) = delete;
    HandleDrag& operator=(const HandleDrag&) = delete;
    ~HandleDrag();

    /// In round steps, which `isCoarse` makes larger.
    void moveTo(glm::dvec2 position, bool isCoarse);

private:
    /// Where the pointer holds the handle, from its centre; nothing where it cannot.
    std::optional<glm::dvec3> gripAt(glm::dvec2 position) const;
    void apply(const QString& name, const glm::dmat3& linear, glm::dvec3 offset, const QString& amount);

    ViewportHub& m_hub;
    // As they were when it began.
    Frame m_frame;
    std::shared_ptr<const Stage> m_stage;
    Selection m_selection;
    Handle m_handle;
    Pane m_pane;
    std::optional<glm::dvec3> m_firstGrip;
    int m_gesture;
};

} // namespace oriel
