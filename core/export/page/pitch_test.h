#pragma once

#include "core/camera/light_field.h"
#include "core/export/page/painter.h"

namespace oriel {

/// Eleven bands of stripes, `step` lenses per inch apart and with the print's pitch in the middle. Under the lenses,
/// the band of the true pitch turns black or white all at once. The painter's units are the printer's dots.
void drawPitchTest(Painter& painter, glm::dvec2 size, const LightField& print, double step);

} // namespace oriel
