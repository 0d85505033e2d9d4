#pragma once

#include "core/params/field_json.h"

#include <map>

namespace oriel {

/// The one HTML file of a web tour is these three pieces in order, the second once for each picture.
std::string tourPageStart(const Json& tour);
std::string tourPagePicture(size_t index, std::string_view jpeg);
std::string tourPageEnd();

/// Those of resources/tour, by name.
const std::map<std::string_view, std::string_view>& tourFiles();

} // namespace oriel
