#include "core/import/isolation/reader_process.h"

#include "core/base/huge_pages.h"
#include "core/import/isolation/reader_protocol.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/shm.h>

#include <cstring>
#include <fstream>

namespace oriel {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

fs::path ownFolder() {
    Dl_info symbol{};
    link_map* module = nullptr;
    dladdr1(reinterpret_cast<void*>(&ownFolder), &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP);
    const bool isLibrary = module && module->l_name[0] != '\0';
    std::error_code error;
    // Not `canonical` for the program, which may have been replaced since it started.
    return (isLibrary ? fs::canonical(module->l_name, error) : fs::read_symlink("/proc/self/exe", error)).parent_path();
}

/// Before the program can change its working folder, to which a library's name may be relative.
const fs::path startFolder = ownFolder();

size_t privateBytes(const std::string& process) {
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

double processorSeconds(const std::string& process) {
    clockid_t clock{};
    timespec time{};
    if (const auto id = parseNumber(process); id && clock_getcpuclockid(pid_t(*id), &clock) == 0)
        clock_gettime(clock, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

ReaderMessage nextMessage(Subprocess& reader) {
    ReaderMessage message;
    const std::string bytes = reader.receive(sizeof message);
    if (bytes.size() < sizeof message)
        throw ReaderFault("its reader crashed (" + reader.failure() + ")");
    std::memcpy(&message, bytes.data(), sizeof message);
    message.failure.back() = '\0';
    return message;
}

Bytes attached(int segment) {
    shmid_ds status{};
    void* start = shmctl(segment, IPC_STAT, &status) == 0 ? shmat(segment, nullptr, SHM_RDONLY) : nullptr;
    if (!start || intptr_t(start) == -1)
        throw LackOfMemory();
    populatePages({static_cast<char*>(start), status.shm_segsz}, false);
    return {{static_cast<const char*>(start), status.shm_segsz}, {start, shmdt}};
}

} // namespace

fs::path readerProgram() {
    for (const char* folder : {".", ORIEL_READER_FROM_PROGRAM, ORIEL_READER_FROM_LIBRARY})
        if (fs::path program = startFolder / folder / "oriel-reader"; access(program.c_str(), X_OK) == 0)
            return program;
    throw Error("the program oriel-reader is missing from Oriel's installation in " + startFolder.string());
}

Bytes runReader(const Texts& words, const Progress& progress, ReaderLimits limits,
                const std::function<void(const Bytes&)>& onGlimpse) {
    Subprocess reader(words, {});
    return resultOf(reader, progress, limits, onGlimpse);
}

Bytes resultOf(Subprocess& reader, const Progress& progress, ReaderLimits limits,
               const std::function<void(const Bytes&)>& onGlimpse) {
    if (limits.memoryBytes == 0)
        limits.memoryBytes = availableBytes() / 10 * 7;
    double share = 0;
    double processorAtLastNews = 0;
    Clock::time_point lastNews = Clock::now();
    for (;;) {
        report(progress, share);
        if (reader.hasNews(std::chrono::milliseconds(20))) {
            const ReaderMessage message = nextMessage(reader);
            if (message.kind == ReaderMessage::Kind::Result)
                return attached(message.segment);
            if (message.kind == ReaderMessage::Kind::Failure)
                throw Error(withoutControls(message.failure.data()));
            if (message.kind == ReaderMessage::Kind::LackOfMemory)
                throw LackOfMemory();
            if (message.kind == ReaderMessage::Kind::Progress)
                share = message.share;
            else if (onGlimpse)
                onGlimpse(attached(message.segment));
            processorAtLastNews = processorSeconds(reader.id());
            lastNews = Clock::now();
        }
        if (processorSeconds(reader.id()) - processorAtLastNews > limits.stalledSeconds ||
            Clock::now() - lastNews > std::chrono::duration<double>(10 * limits.stalledSeconds))
            throw ReaderFault("its reader made no progress for " + formatNumber(limits.stalledSeconds, 2) + " seconds");
        if (privateBytes(reader.id()) > limits.memoryBytes)
            throw LackOfMemory("it needs more memory than is free");
    }
}

} // namespace oriel
