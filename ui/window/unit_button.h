#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QPushButton>

namespace oriel {

/// Offers each unit, with the size that it would give the first model.
QMenu* unitMenu(ViewportHub& hub, QWidget& parent);
/// Shows while the first model's unit is a guess: how large that makes the model, and a menu that corrects it.
class UnitButton : public QPushButton {
    Q_OBJECT

public:
    explicit UnitButton(ViewportHub& hub);

private:
    void refresh();

    ViewportHub& m_hub;
};

} // namespace oriel
