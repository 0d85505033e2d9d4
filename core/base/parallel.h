#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace oriel {

inline size_t processorCount() {
    static const size_t count = std::max(1U, std::thread::hardware_concurrency()); // Asking reads a file.
    return count;
}

/// Calls `work(index)` for every index below `count`, on all processors. Passes on one of any exceptions.
template <class Work>
void inParallel(size_t count, const Work& work) {
    std::atomic<size_t> next = 0;
    const auto drain = [&] {
        for (size_t index = next++; index < count; index = next++)
            work(index);
    };
    std::vector<std::future<void>> helpers;
    for (size_t helper = 1; helper < std::min(count, processorCount()); ++helper)
        helpers.push_back(std::async(std::launch::async, drain));
    drain();
    for (std::future<void>& helper : helpers)
        helper.get();
}

/// Calls `work(begin, end)` for ranges that together cover `count` items; few items stay on the calling thread.
template <class Work>
void inParallelRanges(size_t count, size_t rangeLength, const Work& work) {
    inParallel((count + rangeLength - 1) / rangeLength,
               [&](size_t range) { work(range * rangeLength, std::min(count, (range + 1) * rangeLength)); });
}

} // namespace oriel
