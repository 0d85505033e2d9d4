#include "ui/common/thread_priority.h"

#include <filesystem>

#include <sys/resource.h>
#include <unistd.h>

namespace oriel {

void putWindowFirst() {
    constexpr int niceness = 5; // A third of the window's share of a core.
    const auto window = id_t(getpid());
    const int lowered = getpriority(PRIO_PROCESS, window) + niceness;
    // A software driver's threads can be found in no other way. To Linux, each thread is a process here.
    std::error_code unlisted;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task", unlisted))
        if (const auto thread = id_t(std::stoul(task.path().filename()));
            thread != window && getpriority(PRIO_PROCESS, thread) < lowered)
            setpriority(PRIO_PROCESS, thread, lowered);
}

} // namespace oriel
