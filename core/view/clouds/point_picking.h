#pragma once

#include "core/scene/query/queries.h"
#include "core/view/frame.h"

namespace oriel {

/// The point of a cloud that the user means by a ray: of the foremost surface that is drawn there, or comes within
/// `slack` pixels, the point nearest to the ray. The ray's radius and spread are those of one pixel.
std::optional<Hit> pickCloudPoint(const Frame& frame, const RayQuery& pixel, double slack);

} // namespace oriel
