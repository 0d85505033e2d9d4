#pragma once

#include "ui/inspector/inspector_page.h"

namespace oriel {

/// The figures of a vessel and the options of its drawing. It shows once there is an axis.
void addVesselGroup(InspectorPage& page, ViewportHub& hub);

} // namespace oriel
