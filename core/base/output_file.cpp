#include "core/base/output_file.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <system_error>

namespace oriel {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draftPrefix = ".oriel-";

fs::path draftNameBeside(const fs::path& target) {
    return target.parent_path() / (std::string(draftPrefix) + std::to_string(std::random_device()()));
}

/// Release 0.1 gave its drafts an ending.
bool isDraftName(const fs::path& file) {
    const std::string stem = file.stem().string();
    return stem.starts_with(draftPrefix) && stem.size() > draftPrefix.size() &&
           stem.find_first_not_of("0123456789", draftPrefix.size()) == std::string::npos;
}

} // namespace

OutputFile::OutputFile(fs::path file) : m_name(std::move(file)) {
    std::error_code error;
    m_target = fs::weakly_canonical(fs::absolute(m_name), error);
    if (!error)
        fs::create_directories(m_target.parent_path(), error);
    if (error)
        throw FileError(m_name, "cannot be written: " + error.message());
    if (fs::exists(m_target, error) && !fs::is_regular_file(m_target, error))
        throw FileError(m_name, "cannot be written: it is not an ordinary file");
    if (fs::exists(m_target, error) && access(m_target.c_str(), W_OK) != 0)
        fail();

    // A nameless file can be given a name only through /proc, and network and FAT drives have none.
    if (access("/proc/self/fd", X_OK) == 0)
        m_draft = Descriptor(open(m_target.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
    if (!m_draft.isOpen()) {
        m_draftName = draftNameBeside(m_target);
        m_draft = Descriptor(open(m_draftName.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666));
        if (!m_draft.isOpen())
            fail();
        flock(m_draft.get(), LOCK_SH); // Shows that the draft is not abandoned.
    }
}

OutputFile::~OutputFile() {
    if (!m_draftName.empty())
        unlink(m_draftName.c_str());
}

void OutputFile::fail() {
    if (m_failure == 0)
        m_failure = errno != 0 ? errno : EIO;
    throw FileError(m_name, "cannot be written: " + std::generic_category().message(m_failure));
}

void OutputFile::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(m_draft.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            fail();
        bytes.remove_prefix(size_t(std::max<ssize_t>(written, 0)));
    }
}

void OutputFile::commit() {
    // Some file systems tell of a full disk only now.
    if (m_failure != 0 || (fsync(m_draft.get()) != 0 && errno != EINVAL))
        fail();
    if (m_draftName.empty()) {
        const fs::path named = draftNameBeside(m_target);
        const std::string nameless = "/proc/self/fd/" + std::to_string(m_draft.get());
        if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, named.c_str(), AT_SYMLINK_FOLLOW) != 0)
            fail();
        m_draftName = named;
    }
    std::error_code isNew;
    if (const fs::file_status earlier = fs::status(m_target, isNew); !isNew)
        fs::permissions(m_draftName, earlier.permissions(), isNew);
    if (close(m_draft.release()) != 0 || rename(m_draftName.c_str(), m_target.c_str()) != 0)
        fail();
    m_draftName.clear();
    // The new name must outlast a power cut too. Not every folder can be opened or synced, and the file is whole.
    if (const Descriptor folder(open((m_target.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC)); folder.isOpen())
        fsync(folder.get());
}

void writeFile(const fs::path& file, std::string_view bytes) {
    OutputFile output(file);
    output.append(bytes);
    output.commit();
}

void removeAbandonedDrafts(const fs::path& beside) {
    // Not every drive has locks, so a draft must also have been left alone for a while.
    const auto longAgo = fs::file_time_type::clock::now() - std::chrono::hours(1);
    std::error_code error;
    for (fs::directory_iterator entry(fs::absolute(beside).parent_path(), error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        if (std::error_code gone;
            !isDraftName(entry->path()) || !entry->is_regular_file(gone) || entry->last_write_time(gone) > longAgo)
            continue;
        const Descriptor draft(open(entry->path().c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
        if (draft.isOpen() && flock(draft.get(), LOCK_EX | LOCK_NB) == 0)
            unlink(entry->path().c_str());
    }
}

} // namespace oriel
