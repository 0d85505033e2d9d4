#include "core/import/formats/scans/e57_pages.h"

#include "core/import/formats/scans/little_endian.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

namespace oriel::scans {
namespace {

constexpr size_t checksumLength = 4;

/// Castagnoli's CRC, which zlib lacks. Table n has the effect of a byte that n more follow.
uint32_t crc32c(std::string_view bytes) {
    static constexpr auto tables = [] {
        std::array<std::array<uint32_t, 256>, 8> made{};
        for (uint32_t byte = 0; byte < 256; ++byte)
            for (uint32_t bit = 0, sum = byte; bit < 64; ++bit)
                made[bit / 8][byte] = sum = sum >> 1 ^ (sum & 1 ? 0x82F63B78 : 0);
        return made;
    }();
    uint32_t sum = ~0U;
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        const uint64_t word = load<uint64_t>(bytes.data()) ^ sum;
        sum = tables[7][word & 255] ^ tables[6][word >> 8 & 255] ^ tables[5][word >> 16 & 255] ^
              tables[4][word >> 24 & 255] ^ tables[3][word >> 32 & 255] ^ tables[2][word >> 40 & 255] ^
              tables[1][word >> 48 & 255] ^ tables[0][word >> 56];
    }
    for (const char byte : bytes)
        sum = sum >> 8 ^ tables[0][(sum ^ uint8_t(byte)) & 255];
    return ~sum;
}

} // namespace

E57Pages::E57Pages(std::string_view file) {
    if (!file.starts_with("ASTM-E57"))
        throw Error("it does not start with 'ASTM-E57', so it is not an E57 file");
    const char* header = partOf(file, 0, 48, "its header").data();
    const auto length = load<uint64_t>(header + 16);
    if (length > file.size())
        throw Error("the file is cut off after " + std::to_string(file.size()) + " of " + std::to_string(length) +
                    " bytes");
    m_pageLength = load<uint64_t>(header + 40);
    if (m_pageLength < 64 || m_pageLength > length)
        throw Error("it is damaged: its header states no usable length of the file and its pages");
    m_file = file.substr(0, length - length % m_pageLength);
    tbb::parallel_for(size_t(0), m_file.size(), size_t(m_pageLength), [&](size_t start) {
        const std::string_view contents = m_file.substr(start, m_pageLength - checksumLength);
        if (crc32c(contents) != __builtin_bswap32(load<uint32_t>(&m_file[start + contents.size()])))
            throw Error("it is damaged: the page at byte " + std::to_string(start) + " does not match its checksum");
    });
}

std::string E57Pages::xml() const {
    return part(logical(load<uint64_t>(&m_file[24])), load<uint64_t>(&m_file[32]));
}

uint64_t E57Pages::logical(uint64_t physical) const {
    return physical - physical / m_pageLength * checksumLength;
}

void E57Pages::copy(uint64_t offset, uint64_t length, std::string& to) const {
    if (offset > size() || length > size() - offset)
        throw Error("it is damaged: a part of it is said to lie beyond its end");
    const uint64_t perPage = m_pageLength - checksumLength;
    for (const uint64_t end = offset + length; offset < end; offset += perPage - offset % perPage)
        to += m_file.substr(offset + offset / perPage * checksumLength,
                            std::min(end - offset, perPage - offset % perPage));
}

std::string E57Pages::part(uint64_t offset, uint64_t length) const {
    std::string bytes;
    copy(offset, length, bytes);
    return bytes;
}

} // namespace oriel::scans
