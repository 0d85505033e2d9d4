#include "core/document/changes.h"

namespace oriel {

Changes changesBetween(const Workspace& before, const Workspace& after) {
    Staging atSameTime = before.staging;
    atSameTime.time = after.staging.time;
    return Changes()
        .setFlag(Change::Models, before.models != after.models)
        .setFlag(Change::Look, before.look != after.look)
        .setFlag(Change::Staging, atSameTime != after.staging)
        .setFlag(Change::Time, before.staging.time != after.staging.time)
        .setFlag(Change::Viewports, before.viewports != after.viewports)
        .setFlag(Change::Layout, before.layout != after.layout)
        .setFlag(Change::SavedViews, before.savedViews != after.savedViews)
        .setFlag(Change::SavedExports, before.savedExports != after.savedExports)
        .setFlag(Change::Flights, before.flights != after.flights)
        .setFlag(Change::Show, before.show != after.show)
        .setFlag(Change::Marks, before.marks != after.marks || before.markStyle != after.markStyle);
}

} // namespace oriel
