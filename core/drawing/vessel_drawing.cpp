#include "core/drawing/vessel_drawing.h"

namespace oriel {

Drawing vesselDrawingOf(const Frame& /*frame*/, const DrawingPlane& /*plane*/) {
    return {};
}

} // namespace oriel
