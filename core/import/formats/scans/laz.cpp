#include "core/import/formats/scans/laz.h"

#include "core/import/formats/scans/laz_coder.h"
#include "core/import/formats/scans/little_endian.h"

#include <algorithm>
#include <utility>

namespace oriel::scans::laz {
namespace {

constexpr uint32_t varyingLength = ~0U; // As in COPC, whose chunks are the nodes of an octree.

/// The items that make up a point format; any bytes left over are one more.
std::vector<Item> itemsOf(const LasHeader& header) {
    std::vector<Item> items;
    size_t offset = 0;
    const auto addIf = [&](bool isPresent, ItemType type, size_t size) {
        if (isPresent)
            items.push_back({type, std::exchange(offset, offset + size), size});
    };
    const int format = header.format;
    addIf(format < 6, ItemType::Point, 20);
    addIf(format == 1 || (format >= 3 && format < 6), ItemType::Time, 8);
    addIf(format == 2 || format == 3 || format == 5, ItemType::Colour, 6);
    addIf(format == 4 || format == 5, ItemType::Wave, 29);
    addIf(format >= 6, ItemType::LayeredPoint, 30);
    addIf(format == 7, ItemType::LayeredColour, 6);
    addIf(format == 8 || format == 10, ItemType::LayeredColourAndInfrared, 8);
    addIf(format >= 9, ItemType::LayeredWave, 29);
    addIf(offset < header.recordLength, format < 6 ? ItemType::Bytes : ItemType::LayeredBytes,
          header.recordLength - offset);
    return items;
}

} // namespace

Layout::Layout(const LasHeader& header) : m_header(header), m_items(itemsOf(header)) {
    enum Compressor { Unchunked = 1, Interleaved = 2, Layered = 3 };
    constexpr size_t firstItem = 34;
    const std::string_view record = *header.compression;
    if (record.size() < firstItem + 6 * m_items.size() || load<uint16_t>(&record[32]) != m_items.size())
        throw Error("it is damaged: the record that describes its compression is missing or does not fit its points");
    const auto compressor = load<uint16_t>(record.data());
    m_isChunked = compressor != Unchunked;
    m_chunkLength = load<uint32_t>(&record[12]);
    bool isKnown = load<uint16_t>(&record[2]) == 0 &&
                   (header.isExtended() ? compressor == Layered : compressor == Unchunked || compressor == Interleaved);
    for (size_t index = 0; index < m_items.size(); ++index) {
        Item& item = m_items[index];
        const auto [type, size, version] = load<std::array<uint16_t, 3>>(&record[firstItem + 6 * index]);
        item.version = version;
        const bool isKnownVersion = header.isExtended() ? version >= 2 && version <= 4
                                                        : version == 2 || (version == 1 && item.type == ItemType::Wave);
        isKnown = isKnown && isKnownVersion && ItemType(type) == item.type && size == item.size;
    }
    if (!isKnown)
        throw Error("it is compressed in a way that Oriel does not read, such as that of LASzip 1; "
                    "save it again with a current LASzip or PDAL");
}

std::vector<PointChunk> Layout::chunksIn(std::string_view file) const {
    const size_t recordLength = m_header.recordLength;
    size_t start = m_header.pointOffset;
    partOf(file, start, sizeof(uint64_t) + recordLength, "its first point");
    if (!m_isChunked)
        return {{file.substr(start), m_header.count}};

    auto tableOffset = load<uint64_t>(&file[start]);
    start += sizeof tableOffset;
    if (tableOffset == ~uint64_t(0)) // A writer that could not seek has put it last.
        tableOffset = load<uint64_t>(&file[file.size() - sizeof tableOffset]);
    if (tableOffset < start || tableOffset > file.size() - 8)
        throw Error("the file is cut off: the table of chunks that follows its points is missing");
    const auto listed = load<uint32_t>(&file[tableOffset + 4]);
    RangeDecoder coder(file.substr(tableOffset + 8));
    IntegerModel model(32, 2);
    std::vector<PointChunk> chunks;
    size_t left = m_header.count;
    for (uint32_t index = 0, count = 0, length = 0; index < std::min<size_t>(listed, file.size()) && left > 0;
         ++index) {
        count = m_chunkLength == varyingLength ? model.decode(coder, count, 0) : m_chunkLength;
        length = model.decode(coder, length, 1);
        if (length > tableOffset - start || (count > 0 && length < recordLength))
            throw Error("the file is cut off or damaged: its table of chunks does not fit its points");
        if (count > 0)
            chunks.push_back({file.substr(start, length), std::min<size_t>(count, left), count <= left});
        left -= std::min<size_t>(count, left);
        start += length;
    }
    if (left > 0)
        throw Error("it is damaged: its chunks hold " + std::to_string(m_header.count - left) + " of its " +
                    std::to_string(m_header.count) + " points");
    return chunks;
}

void Layout::decode(const PointChunk& chunk, const TakeRecord& take) const {
    std::string record(chunk.bytes.substr(0, m_header.recordLength));
    take(record.data());
    const PointChunk rest{chunk.bytes.substr(record.size()), chunk.count - 1, chunk.isFull};
    if (rest.count > 0)
        (m_header.isExtended() ? decodeLayered : decodeInterleaved)(m_items, record.data(), rest, take);
}

} // namespace oriel::scans::laz
