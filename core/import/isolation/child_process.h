#pragma once

#include "core/base/file_bytes.h"
#include "core/base/progress.h"

namespace oriel {

struct ChildLimits {
    double stalledSeconds = 30; ///< Of processor time without a report of progress; ten times that on the clock.
    size_t memoryBytes = 0;     ///< 0 for most of what the machine has free.
};

using Append = std::function<void(std::string_view)>;
using ChildWork = std::function<void(const Append&, const Progress&)>;

/// Runs `work` in a forked process, and returns the bytes that it appended. An exception, a crash, a hang or a
/// runaway allocation there becomes an Error here. `progress` is called on this thread; throws Cancelled.
Bytes runInChild(const ChildWork& work, const Progress& progress, ChildLimits limits = {});

} // namespace oriel
