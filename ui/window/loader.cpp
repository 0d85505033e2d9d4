#include "ui/window/loader.h"

#include "ui/common/thread_priority.h"
#include "ui/common/widgets.h"

#include <QScopeGuard>

namespace oriel {

void Loader::add(Job job) {
    m_waiting.push_back(std::move(job));
    if (!m_isRunning)
        startNext();
}

void Loader::cancel() {
    m_waiting.clear();
    ++m_round;
}

void Loader::startNext() {
    m_isRunning = !m_waiting.empty();
    emit progressed(m_isRunning ? 0 : -1);
    if (!m_isRunning)
        return;
    m_work = std::async(std::launch::async, [this, job = std::move(m_waiting.front()), round = m_round.load()] {
        putWindowFirst();
        std::function<void()> then;
        try {
            then = job([&](double share) {
                emit progressed(share);
                return m_round == round;
            });
        } catch (const std::exception& error) {
            then = [this, message = qt(messageOf(error))] { emit failed(message); };
        }
        QMetaObject::invokeMethod(
            this,
            [this, round, then = std::move(then)] {
                m_work = {};
                const QScopeGuard next([this] {
                    emit jobEnded();
                    startNext();
                });
                if (m_round == round)
                    then();
            },
            Qt::QueuedConnection);
    });
    m_waiting.pop_front();
}

} // namespace oriel
