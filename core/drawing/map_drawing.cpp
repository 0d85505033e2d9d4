#include "core/drawing/map_drawing.h"

namespace oriel {

Drawing mapDrawingOf(const Frame&, const DrawingPlane&, const Marks&, const MarkStyle&) {
    return {};
}

} // namespace oriel
