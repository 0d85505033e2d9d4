#pragma once

#include "core/params/field_json.h"
#include "core/scene/stage/stage.h"

namespace oriel {

/// The axis, rim and capacity of what the stage shows, as placed. Throws ModelMismatch.
Json describeVessel(const Stage& stage);
/// The same in words, as pairs of label and value.
std::vector<std::pair<std::string, std::string>> vesselRows(const Stage& stage);

} // namespace oriel
