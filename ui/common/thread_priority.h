#pragma once

namespace oriel {

/// Lowers the priority of every thread but the window's, and so of the threads and programs that they start later.
/// With all cores busy, the window then still paints at once.
void putWindowFirst();

} // namespace oriel
