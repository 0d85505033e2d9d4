#pragma once

#include "core/base/progress.h"

#include <QObject>

#include <atomic>
#include <deque>
#include <future>

namespace oriel {

/// Runs jobs that read files, one after another, off the window's thread.
class Loader : public QObject {
    Q_OBJECT

public:
    /// Runs on another thread, and returns what is then to be done on this one.
    using Job = std::function<std::function<void()>(const Progress&)>;

    ~Loader() override { cancel(); }

    void add(Job job);
    /// Drops all jobs. Whatever the running one finds is not used.
    void cancel();
    bool isBusy() const { return m_isRunning; }

signals:
    /// A negative share means that all jobs have ended.
    void progressed(double share);
    /// Whatever became of it.
    void jobEnded();
    void failed(const QString& message);

private:
    void startNext();

    std::deque<Job> m_waiting;
    bool m_isRunning = false;
    std::atomic<int> m_round = 0; ///< Each cancel starts a new one.
    std::future<void> m_work;
};

} // namespace oriel
