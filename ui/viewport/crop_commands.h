#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QCoreApplication>

namespace oriel {

/// These set the box of an orthographic viewport, which is what a plate or a sheet then holds of it. Each is one step
/// of undo.
class CropCommands {
    Q_DECLARE_TR_FUNCTIONS(CropCommands)

public:
    CropCommands(ViewportHub& hub, int viewport) : m_hub(hub), m_viewport(viewport) {}

    bool canCrop() const { return m_hub.viewOf(m_viewport).projection->traits().isParallel; }
    bool isCropped() const { return canCrop() && m_hub.viewOf(m_viewport).projection->traits().naturalAspect; }

    void cropToBuilding();
    void cropToSelection();
    /// To what the viewport shows.
    void cropToViewport();
    void uncrop();

private:
    ViewportHub& m_hub;
    int m_viewport;
};

} // namespace oriel
