#pragma once

#include "ui/viewport/viewport_hub.h"

class QWidget;

namespace oriel {
/// Asks for a file, and writes the models into it as they are shown and placed.
void exportModel(ViewportHub& hub, QWidget& window);

} // namespace oriel
