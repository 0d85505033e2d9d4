#include "core/base/huge_pages.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace oriel {

void preferHugePages() {
    constexpr int room = 256 << 20;
    constexpr int step = 16 << 20;
    mallopt(M_MMAP_THRESHOLD, 2 * step);
    mallopt(M_TRIM_THRESHOLD, 2 * room);
    // Advice applies only to addresses that are already the heap's, so it is made to grow once. They cost no memory
    // yet.
    auto* start = static_cast<char*>(sbrk(0));
    mallopt(M_TOP_PAD, room);
    void* volatile growth = std::malloc(step);
    std::free(growth);
    mallopt(M_TOP_PAD, step);
    start += -uintptr_t(start) % uintptr_t(getpagesize());
    if (auto* end = static_cast<char*>(sbrk(0)); end > start)
        madvise(start, size_t(end - start), MADV_HUGEPAGE);
}

void populatePages(std::span<char> pages, bool forWriting) {
    constexpr size_t step = 4 << 20;
    tbb::parallel_for(size_t(0), pages.size(), step, [&](size_t begin) {
        madvise(&pages[begin], std::min(step, pages.size() - begin),
                forWriting ? MADV_POPULATE_WRITE : MADV_POPULATE_READ);
    });
}

} // namespace oriel
