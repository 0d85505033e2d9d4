#pragma once

#include "core/import/formats/scans/las_header.h"

#include <functional>

namespace oriel::scans {

/// Points that can be read without the others. Its bytes hold one record at least.
struct PointChunk {
    std::string_view bytes;
    size_t count = 0;
    bool isFull = false; ///< Its bytes are known to hold no more than `count` points.
};

namespace laz {

/// The parts of a record that are compressed each in their own way, by their codes in the file.
enum class ItemType : uint16_t {
    Bytes = 0,
    Point = 6,
    Time = 7,
    Colour = 8,
    Wave = 9,
    LayeredPoint = 10,
    LayeredColour = 11,
    LayeredColourAndInfrared = 12,
    LayeredWave = 13,
    LayeredBytes = 14
};

struct Item {
    ItemType type = ItemType::Bytes;
    size_t offset = 0; ///< In the record.
    size_t size = 0;
    int version = 0;
};

/// Gets a LAS record in which position, intensity, class, flags, colour and extra bytes are right.
using TakeRecord = std::function<void(const char*)>;

/// How a file's points are compressed. All members throw Error.
class Layout {
public:
    explicit Layout(const LasHeader& header);

    /// They hold as many points as the header says.
    std::vector<PointChunk> chunksIn(std::string_view file) const;
    void decode(const PointChunk& chunk, const TakeRecord& take) const;

private:
    const LasHeader& m_header;
    bool m_isChunked = true;
    uint32_t m_chunkLength = 0; ///< In points.
    std::vector<Item> m_items;
};

// These go on from a chunk's first record, with the bytes that follow it.

/// For point formats 0 to 5.
void decodeInterleaved(const std::vector<Item>& items, char* record, PointChunk rest, const TakeRecord& take);
/// For point formats 6 to 10.
void decodeLayered(const std::vector<Item>& items, char* record, PointChunk rest, const TakeRecord& take);

} // namespace laz
} // namespace oriel::scans
