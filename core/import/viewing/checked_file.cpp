#include "core/import/viewing/checked_file.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <tbb/parallel_for.h>

#include <atomic>
#include <cstring>
#include <fstream>
#include <mutex>
#include <vector>

#include <fcntl.h>
#include <sys/mman.h>

namespace oriel {
namespace {

/// The checksum is a sum over blocks of this length, so that all cores can check it.
constexpr size_t checkedBlockBytes = 8 << 20;

uint64_t checksumOfBlock(std::string_view block, size_t offset) {
    return XXH3_64bits_withSeed(block.data(), block.size(), offset);
}

void advise(std::string_view pages, int advice) {
    madvise(const_cast<char*>(pages.data()), pages.size(), advice);
}

struct MappedFiles {
    std::mutex mutex;
    std::vector<std::pair<std::weak_ptr<const void>, std::string_view>> all;
};

MappedFiles& mappedFiles() {
    static MappedFiles files;
    return files;
}

bool isWhole(std::string_view body, uint64_t expected, const Progress& progress) {
    constexpr size_t bytesPerReport = 16 * checkedBlockBytes;
    std::atomic<uint64_t> checksum = 0;
    for (size_t first = 0; first < body.size(); first += bytesPerReport) {
        report(progress, double(first) / double(body.size()));
        tbb::parallel_for(first, std::min(first + bytesPerReport, body.size()), checkedBlockBytes, [&](size_t offset) {
            const std::string_view block = body.substr(offset, checkedBlockBytes);
            advise(block, MADV_POPULATE_READ);
            checksum += checksumOfBlock(block, offset);
            advise(block, MADV_DONTNEED);
        });
    }
    return checksum == expected;
}

} // namespace

void CheckedFileWriter::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::string_view piece = bytes.substr(0, checkedBlockBytes - m_block.size());
        m_block += piece;
        m_length += piece.size();
        bytes.remove_prefix(piece.size());
        if (m_block.size() == checkedBlockBytes)
            flush();
    }
}

void CheckedFileWriter::flush() {
    const size_t offset = m_length - m_block.size();
    m_checksum += checksumOfBlock(m_block, offset);
    m_file.append(m_block);
    // The disk starts on it now, and not only when all is written.
    sync_file_range(m_file.descriptor(), off_t(offset), off_t(m_block.size()), SYNC_FILE_RANGE_WRITE);
    m_block.clear();
}

void CheckedFileWriter::commit() {
    if (!m_block.empty())
        flush();
    m_file.append({reinterpret_cast<const char*>(&m_checksum), sizeof m_checksum});
    m_file.commit();
}

std::optional<Bytes> mapCheckedFile(const std::filesystem::path& file, const Progress& progress) {
    Bytes bytes;
    try {
        bytes = mapFile(file);
    } catch (const Error&) {
        return std::nullopt;
    }
    uint64_t expected = 0;
    if (bytes.view.size() <= sizeof expected)
        return std::nullopt;
    bytes.view.remove_suffix(sizeof expected);
    std::memcpy(&expected, bytes.view.data() + bytes.view.size(), sizeof expected);
    if (!isWhole(bytes.view, expected, progress))
        return std::nullopt;
    const std::scoped_lock lock(mappedFiles().mutex);
    std::erase_if(mappedFiles().all, [](const auto& entry) { return entry.first.expired(); });
    mappedFiles().all.emplace_back(bytes.owner, bytes.view);
    return bytes;
}

void trimCheckedFiles(size_t mostBytes) {
    const std::scoped_lock lock(mappedFiles().mutex);
    size_t residentPages = 0;
    if (!mappedFiles().all.empty())
        std::ifstream("/proc/self/statm") >> residentPages >> residentPages;
    if (residentPages * size_t(getpagesize()) > mostBytes)
        for (const auto& [owner, pages] : mappedFiles().all)
            if (const auto held = owner.lock())
                advise(pages, MADV_DONTNEED);
}

} // namespace oriel
