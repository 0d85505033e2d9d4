#pragma once

#include "core/scene/model/scene.h"

namespace oriel {

/// For a file that states no up axis: makes it z, with a warning, if the model lies at an easting and a northing.
void assumeUpOfSurvey(Scene& scene, const Box& bounds);
/// Of a finished scene, at rest.
Box roughBounds(const Scene& scene);

} // namespace oriel
