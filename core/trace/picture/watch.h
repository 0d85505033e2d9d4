#pragma once

#include "core/render/quality.h"

#include <chrono>
#include <thread>

namespace oriel::trace {

/// Lets work on many threads be stopped soon. Progress is told only on the thread that made it, as listeners expect.
class Watch {
public:
    explicit Watch(const Quality& quality) : m_quality(quality) {}

    void setDone(double share) { m_done = share; }
    /// Throws Cancelled.
    void check() {
        if (m_quality.shouldStop && m_quality.shouldStop())
            throw Cancelled();
        if (std::this_thread::get_id() != m_owner || Clock::now() < m_next)
            return;
        m_next = Clock::now() + std::chrono::milliseconds(50);
        report(m_quality.onProgress, m_done);
    }

private:
    using Clock = std::chrono::steady_clock;

    const Quality& m_quality;
    std::thread::id m_owner = std::this_thread::get_id();
    Clock::time_point m_next;
    double m_done = 0;
};

} // namespace oriel::trace
