// The program in which Oriel reads files, so that none can crash, hang or exhaust the window or a library's user.
#include "core/base/huge_pages.h"
#include "core/base/text.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/zip/unpack.h"
#include "core/import/isolation/reader_protocol.h"
#include "core/import/isolation/transfer.h"
#include "core/import/viewing/clustering.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <mutex>
#include <thread>

#include <condition_variable>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>

namespace oriel {
namespace {

std::atomic<bool> isCallerGone;

void tell(const ReaderMessage& message) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    send(STDIN_FILENO, &message, sizeof message, MSG_NOSIGNAL);
}

void tellFailure(std::string_view cause) {
    ReaderMessage message{ReaderMessage::Kind::Failure};
    cause.copy(message.failure.data(), message.failure.size() - 1);
    tell(message);
}

/// May be called on any thread, and often. A reader that repeats itself is not heard, and so counts as stalled.
bool tellProgress(double share) {
    using Clock = std::chrono::steady_clock;
    static std::atomic<Clock::time_point> lastTime;
    static std::atomic<double> lastShare;
    if (const auto now = Clock::now();
        now - lastTime.load() > std::chrono::milliseconds(20) && lastShare.exchange(share) != share) {
        lastTime = now;
        tell({ReaderMessage::Kind::Progress, share});
    }
    return !isCallerGone;
}

void copyInto(char* shared, size_t offset, std::string_view bytes) {
    constexpr size_t step = 4 << 20;
    constexpr size_t page = 4096;
    if (bytes.size() < step) {
        bytes.copy(shared + offset, bytes.size());
        return;
    }
    tbb::parallel_for(size_t(0), bytes.size(), step, [&](size_t begin) {
        // Asking for many pages at once is faster than faulting each in; this program need not keep them mapped.
        const size_t length = std::min(step, bytes.size() - begin);
        char* pages = shared + (offset + begin) / page * page;
        madvise(pages, length, MADV_POPULATE_WRITE);
        bytes.copy(shared + offset + begin, length, begin);
        madvise(pages, length, MADV_DONTNEED);
    });
}

template <class Result>
void handBack(Result result, ReaderMessage::Kind kind = ReaderMessage::Kind::Result) {
    transfer::Writer measure;
    measure.pass(result);
    const int segment = shmget(IPC_PRIVATE, measure.length(), 0600);
    auto* shared = static_cast<char*>(shmat(segment, nullptr, 0));
    shmctl(segment, IPC_RMID, nullptr); // Linux keeps it for as long as either program has it attached.
    if (intptr_t(shared) == -1)
        throw std::bad_alloc();
    // The arrays of a larger result are freed as their copies grow.
    if (measure.length() < 128 << 20)
        populatePages({shared, measure.length()}, true);
    transfer::Writer([&](size_t offset, std::string_view bytes) { copyInto(shared, offset, bytes); }).pass(result);
    tell({.kind = kind, .segment = segment});
}

Scene readForViewing(const std::filesystem::path& file, const std::vector<std::filesystem::path>& textureFolders) {
    // A large file is most likely a scan, whose trees take longer than reading it.
    std::error_code unreadable;
    const double readingShare = std::filesystem::file_size(file, unreadable) > 120'000'000 ? 0.4 : 0.95;
    SceneBuilder builder(file, {textureFolders, [=](double share) { return tellProgress(readingShare * share); }});
    builder.onGlimpse = [](Scene glimpse) { handBack(std::move(glimpse), ReaderMessage::Kind::Glimpse); };
    Scene scene = readModel(builder);
    if (scene.count(Primitive::Triangles) + scene.count(Primitive::Points) >= fewestClusteredPrimitives)
        builder.onGlimpse(glimpseOf(scene));
    // Sorting a huge mesh gives no news for longer than a reader may be silent.
    std::atomic<double> share = 0;
    const std::jthread heartbeat([&](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any pause;
        for (int beat = 0;
             !pause.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return stop.stop_requested(); }); ++beat)
            tellProgress(std::lerp(readingShare, 1.0, share.load()) - 1e-9 * (beat % 2));
    });
    scene.clusterTrees = clusterTreesOf(scene, [&](double done) {
        share = done;
        return true;
    });
    return scene;
}

void perform(const Texts& words) {
    if (words.at(0) != ORIEL_VERSION)
        throw Error("Oriel was updated while it ran; start it again");
    if (words.at(1) == unpackingTask)
        return handBack(zip::unpack({words.at(2), words.at(3)}, words.at(4), tellProgress));
    const auto task = ReaderTask(std::stoi(words.at(1)));
    if (task == ReaderTask::Extensions)
        return handBack(readableExtensions());
    if (task == ReaderTask::Environment)
        return handBack(readRadianceMap(words.at(2)));
    const std::filesystem::path file = words.at(2);
    const std::vector<std::filesystem::path> textureFolders(words.begin() + 3, words.end());
    if (task == ReaderTask::ModelForViewing)
        return handBack(readForViewing(file, textureFolders));
    SceneBuilder builder(file, {textureFolders, tellProgress});
    if (task == ReaderTask::Model)
        return handBack(readModel(builder));
    readInto(builder);
    handBack(Texts(builder.sideFiles.found().begin(), builder.sideFiles.found().end()));
}

void performOrExplain(const Texts& words) {
    try {
        perform(words);
    } catch (const Error& error) {
        tellFailure(error.what());
    } catch (const std::bad_alloc&) {
        tell({ReaderMessage::Kind::LackOfMemory});
    } catch (const std::exception& error) {
        tellFailure(std::string("its reader failed (") + error.what() + "); the fault may be Oriel's, not the file's");
    }
}

/// Oriel sends nothing: it closes the socket when it has the result, gives up, or dies.
void awaitCaller() {
    char byte = 0;
    TEMP_FAILURE_RETRY(recv(STDIN_FILENO, &byte, 1, 0));
    isCallerGone = true;
}

void serve(const Texts& words) {
    const bool unpacks = words.size() == 5 && words[0] == ORIEL_VERSION && words[1] == unpackingTask;
    std::thread watch([unpacks] {
        awaitCaller();
        if (!unpacks) // Unpacking stops by itself, at its next report of progress.
            _exit(0);
    });
    performOrExplain(words);
    watch.join();
    if (unpacks)
        zip::removeUnpacked(words[4]);
}

} // namespace
} // namespace oriel

int main(int count, char** arguments) try {
    // An interrupt at the terminal reaches both programs, and is Oriel's to act on.
    for (const int signal : {SIGINT, SIGHUP, SIGTERM})
        std::signal(signal, SIG_IGN);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    oriel::preferHugePages();

    oriel::serve({arguments + 1, arguments + count});
} catch (const std::exception&) {
    oriel::tell({oriel::ReaderMessage::Kind::LackOfMemory}); // For the thread.
}
