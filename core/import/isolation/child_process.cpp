#include "core/import/isolation/child_process.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <clocale>
#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <tbb/parallel_for.h>
#include <unistd.h>

namespace oriel {
namespace {

using Clock = std::chrono::steady_clock;

/// Lives in memory that both processes see.
struct Status {
    std::atomic<double> share = 0;
    std::atomic<bool> isDone = false;
    size_t length = 0;
    std::array<char, 2000> failure{};
};

/// Address space that both processes see, which takes memory only where it is written. Unlike a memory file, it is
/// not bound by the limit on file sizes.
std::pair<std::shared_ptr<char>, size_t> sharedRoom(size_t wanted) {
    for (size_t size = std::bit_ceil(wanted); size >= 4096; size /= 4)
        if (void* start =
                mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
            start != MAP_FAILED)
            return {{static_cast<char*>(start), [size](char* mapped) { munmap(mapped, size); }}, size};
    throw Error("there is no memory to read it into");
}

void copyInto(std::span<char> room, size_t& length, std::string_view bytes) {
    constexpr size_t step = 4 << 20;
    constexpr size_t page = 4096;
    if (bytes.size() > room.size() - length)
        throw std::bad_alloc();
    tbb::parallel_for(size_t(0), bytes.size(), step, [&](size_t begin) {
        const size_t end = std::min(begin + step, bytes.size());
        // Asking for many pages at once is faster than faulting each in; the child need not keep them mapped.
        char* pages = &room[(length + begin) / page * page];
        const bool isWhole = end - begin == step;
        if (isWhole)
            madvise(pages, step, MADV_POPULATE_WRITE);
        bytes.copy(&room[length + begin], end - begin, begin);
        if (isWhole)
            madvise(pages, step, MADV_DONTNEED);
    });
    length += bytes.size();
}

[[noreturn]] void failToStart() {
    throw Error("its reader could not be started: " + std::generic_category().message(errno));
}

size_t residentBytes(const std::string& process) {
    size_t pages = 0;
    size_t shared = 0;
    std::ifstream("/proc/" + process + "/statm") >> pages >> pages >> shared;
    return (pages - shared) * size_t(getpagesize());
}

size_t availableBytes() {
    std::ifstream table("/proc/meminfo");
    size_t kilobytes = SIZE_MAX / 2048;
    for (std::string word; table >> word;)
        if (word == "MemAvailable:")
            table >> kilobytes;
    return kilobytes * 1024;
}

double processorSeconds(pid_t process) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

[[noreturn]] void beChild(const ChildWork& work, std::span<char> room, Status& status) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Fresh pages cost more than the reading does, so freed lists of middling size are kept for the next ones.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    uselocale(newlocale(LC_ALL_MASK, "C", nullptr)); // A decimal comma would corrupt what Assimp reads.
    // Libraries print their complaints, which would spoil the caller's output.
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    const auto fail = [&](std::string_view cause) { cause.copy(status.failure.data(), status.failure.size() - 1); };
    try {
        work([&](std::string_view bytes) { copyInto(room, status.length, bytes); },
             [&](double share) {
                 status.share.store(share, std::memory_order_relaxed);
                 return true;
             });
    } catch (const Error& error) {
        fail(error.what());
    } catch (const std::bad_alloc&) {
        fail("it needs more memory than there is");
    } catch (const std::exception& error) {
        fail(std::string("it is damaged (") + error.what() + ")");
    }
    status.isDone = true;
    _exit(0);
}

/// Ends the process when it goes out of scope.
class Child {
public:
    explicit Child(pid_t process) : m_process(process) {}
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (!m_hasEnded) {
            kill(m_process, SIGKILL);
            waitpid(m_process, nullptr, 0);
        }
    }

    /// False if the process did nothing at all for `longestSleep`.
    bool watch(const Status& status, const Progress& progress, const ChildLimits& limits,
               Clock::duration longestSleep) {
        double share = 0;
        double processor = 0;
        Clock::time_point lastAwake = Clock::now();
        double processorAtLastNews = 0;
        Clock::time_point lastNews = Clock::now();
        for (int round = 0; !status.isDone; ++round) {
            int ending = 0;
            m_hasEnded = waitpid(m_process, &ending, WNOHANG) != 0;
            if (m_hasEnded && !status.isDone)
                throw Error(std::string("its reader crashed") +
                            (WIFSIGNALED(ending) ? std::string(" (") + strsignal(WTERMSIG(ending)) + ")" : "") +
                            "; the file is probably damaged");
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            if (round % 16 != 0)
                continue;
            if (const double now = processorSeconds(m_process); std::exchange(processor, now) != now)
                lastAwake = Clock::now();
            else if (Clock::now() - lastAwake > longestSleep)
                return false;
            if (share != status.share) {
                share = status.share;
                processorAtLastNews = processor;
                lastNews = Clock::now();
            }
            report(progress, share);
            if (processor - processorAtLastNews > limits.stalledSeconds ||
                Clock::now() - lastNews > std::chrono::duration<double>(10 * limits.stalledSeconds))
                throw Error("its reader made no progress for " + formatNumber(limits.stalledSeconds, 2) +
                            " seconds; the file is probably damaged");
            if (residentBytes(std::to_string(m_process)) > limits.memoryBytes)
                throw Error("it needs more memory than is free");
        }
        return true;
    }

private:
    pid_t m_process;
    bool m_hasEnded = false;
};

} // namespace

Bytes runInChild(const ChildWork& work, const Progress& progress, ChildLimits limits) {
    // The child starts out counting this process's memory as its own.
    limits.memoryBytes =
        residentBytes("self") + (limits.memoryBytes > 0 ? limits.memoryBytes : availableBytes() / 10 * 7);
    const auto [room, roomSize] = sharedRoom(limits.memoryBytes);
    const std::shared_ptr<char> page = sharedRoom(4096).first;
    static_assert(sizeof(Status) <= 4096);
    Status* status = nullptr;
    // A lock that another thread held at the fork stays locked in the child, so one that only sleeps is started anew.
    constexpr int mostStarts = 5;
    for (int start = 1;; ++start) {
        status = new (page.get()) Status;
        const pid_t process = fork();
        if (process < 0)
            failToStart();
        if (process == 0)
            beChild(work, {room.get(), roomSize}, *status);
        if (Child(process).watch(*status, progress, limits,
                                 start < mostStarts ? std::chrono::seconds(2 * start) : Clock::duration::max()))
            break;
    }
    if (status->failure[0] != '\0')
        throw Error(withoutControls(status->failure.data()));
    return {{room.get(), std::min(status->length, roomSize)}, room};
}

} // namespace oriel
