#pragma once

#include "core/scene/stage/stage.h"
#include "core/view/frame.h"

namespace oriel {

/// Whether a model's coordinates are still those of its file: it has not been moved, turned or scaled as a whole, nor
/// given another up axis.
bool liesAsInFile(const Stage& stage, uint32_t model);

/// The first model's, if it states one and lies as in its file; else null.
const MapConversion* conversionInForce(const Stage& stage);
/// To easting, northing and height, in model units. With no conversion in force, north is the top of the top view.
glm::dmat4 mapFromWorld(const Stage& stage);

/// With a parallel projection.
bool looksStraightDown(const Camera& camera, UpAxis axis);
/// The heights that the range of a frame that looks straight down leaves to be seen, as `mapFromWorld` gives them.
glm::dvec2 heightsInRange(const Frame& frame);

} // namespace oriel
