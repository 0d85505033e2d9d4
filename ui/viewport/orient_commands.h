#pragma once

#include "core/scene/stage/orienting.h"
#include "ui/viewport/viewport_hub.h"

class QWidget;

namespace oriel {
/// Orients and scales the selected model, or all if none is. Each is one step of undo.
class OrientCommands : public QObject {
    Q_OBJECT

public:
    /// Lives as long as `window`, and takes the points that the hub's tools pick.
    OrientCommands(ViewportHub& hub, QWidget& window);

    /// With `staysLevel`, only about the up axis.
    void makeViewTheFront(bool staysLevel);
    void standOnPrincipalAxes();
    void turnUpsideDown();

private:
    void usePoints(Tool tool, const std::vector<glm::dvec3>& points);
    void askForLength(double present);
    enum class Afterwards { Nothing, ShowFront, TrustUnit };
    /// Then fits the viewports to the models.
    void apply(const QString& name, const std::function<Staging(const Orienter&)>& orient,
               Afterwards afterwards = Afterwards::Nothing);

    ViewportHub& m_hub;
    QWidget& m_window;
};

} // namespace oriel
