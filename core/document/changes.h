#pragma once

#include "core/workspace/workspace.h"

#include <QFlags>

namespace oriel {

/// What about a document has changed.
enum class Change {
    Models = 1 << 0, ///< Which there are, or what one holds. Nodes' numbers no longer mean what they did.
    Look = 1 << 1,
    Staging = 1 << 2, ///< But for the time.
    Time = 1 << 3,
    Viewports = 1 << 4, ///< Which there are, or what one shows.
    Layout = 1 << 5,
    SavedViews = 1 << 6,
    Marks = 1 << 7, ///< Or how they are written.
    ActiveViewport = 1 << 8,
    Selection = 1 << 9,
    File = 1 << 10, ///< Its name, or whether it holds all edits.
    SavedExports = 1 << 11,
    Flights = 1 << 12,
    Show = 1 << 13,
};
Q_DECLARE_FLAGS(Changes, Change)

constexpr Changes anyChange = ~Changes();

Changes changesBetween(const Workspace& before, const Workspace& after);

} // namespace oriel

// Outside the namespace, where they would hide Qt's own operators.
Q_DECLARE_OPERATORS_FOR_FLAGS(oriel::Changes)
