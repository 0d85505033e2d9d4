#pragma once

#include <span>

namespace oriel {

/// Lets the next few hundred megabytes of the main thread's heap come in huge pages, and be kept for reuse when they
/// are freed. A third of a short job's time would otherwise go to fresh pages. It is for programs that soon end.
void preferHugePages();

/// Maps whole pages in long stretches on all cores, which is faster than faulting each in.
void populatePages(std::span<char> pages, bool forWriting);

} // namespace oriel
