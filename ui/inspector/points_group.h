#pragma once

#include "ui/inspector/inspector_page.h"

namespace oriel {

/// Adds the options for clouds and scalar fields, which show only while a model has either.
void addPointsGroup(InspectorPage& page, ViewportHub& hub);

} // namespace oriel
