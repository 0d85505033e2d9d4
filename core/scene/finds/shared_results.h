#pragma once

#include "core/base/recent_cache.h"

#include <tbb/task_arena.h>

#include <mutex>

namespace oriel {

/// The latest results of a long computation, for all threads.
template <class Key, class Result>
class SharedResults {
public:
    explicit SharedResults(size_t capacity) : m_results(capacity) {}

    Result get(const Key& key, auto make) {
        const std::scoped_lock lock(m_mutex);
        // Isolated, so that this thread takes on no other task, which might want the lock.
        return m_results.get(key, [&] { return tbb::this_task_arena::isolate(make); });
    }

    /// For a `Result` that is a weak pointer: the value is shared for as long as someone holds it, and no longer.
    auto share(const Key& key, auto make) {
        const std::scoped_lock lock(m_mutex);
        Result& known = m_results.get(key, [] { return Result(); });
        auto held = known.lock();
        if (!held)
            known = held = tbb::this_task_arena::isolate(make);
        return held;
    }

private:
    std::mutex m_mutex;
    RecentCache<Key, Result> m_results;
};

} // namespace oriel
