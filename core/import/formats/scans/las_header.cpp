#include "core/import/formats/scans/las_header.h"

#include "core/base/text.h"
#include "core/import/formats/scans/cloud.h"
#include "core/import/formats/scans/little_endian.h"
#include "core/import/limits.h"

#include <algorithm>
#include <limits>

namespace oriel::scans {
namespace {

constexpr std::array<size_t, 11> standardLengths = {20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
constexpr std::array<size_t, 11> colourOffsets = {0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
constexpr std::array<size_t, 10> extraSizes = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};

/// The contents of variable-length records, by their owner and number.
using LasRecords = std::map<std::pair<std::string_view, int>, std::string_view>;

/// Stops at one that does not fit, since writers miscount them. Extended records have a `Length` of 64 bits.
template <class Length>
bool readRecords(std::string_view bytes, size_t count, LasRecords& records) {
    constexpr size_t headLength = 52 + sizeof(Length);
    for (; count > 0 && bytes.size() >= headLength; --count) {
        const auto length = load<Length>(&bytes[20]);
        if (length > bytes.size() - headLength)
            break;
        records[{paddedText(bytes.substr(2, 16)), load<uint16_t>(&bytes[18])}] = bytes.substr(headLength, length);
        bytes.remove_prefix(headLength + length);
    }
    return count == 0;
}

double extraNumber(const char* bytes, int type) {
    switch (type) {
    case 1:
        return load<uint8_t>(bytes);
    case 2:
        return load<int8_t>(bytes);
    case 3:
        return load<uint16_t>(bytes);
    case 4:
        return load<int16_t>(bytes);
    case 5:
        return load<uint32_t>(bytes);
    case 6:
        return load<int32_t>(bytes);
    case 7:
        return double(load<uint64_t>(bytes));
    case 8:
        return double(load<int64_t>(bytes));
    case 9:
        return load<float>(bytes);
    default:
        return load<double>(bytes);
    }
}

std::vector<ExtraField> readExtraFields(std::string_view descriptions, size_t offset, size_t recordLength) {
    constexpr size_t descriptionLength = 192;
    enum Option { HasNoData = 1, HasScale = 8, HasShift = 16 };
    std::vector<ExtraField> fields;
    for (; descriptions.size() >= descriptionLength; descriptions.remove_prefix(descriptionLength)) {
        const auto code = size_t(uint8_t(descriptions[2]));
        const auto options = uint8_t(descriptions[3]);
        if (code > 30)
            break;
        if (code == 0) { // Bytes of no stated meaning, whose number takes the place of the options.
            offset += options;
            continue;
        }
        const size_t parts = (code - 1) / 10 + 1; // Codes above 10 are pairs and triples.
        const size_t size = extraSizes[(code - 1) % 10];
        for (size_t part = 0; part < parts && offset + size <= recordLength; ++part, offset += size) {
            ExtraField& field = fields.emplace_back();
            field.name = fieldName(trimmed(paddedText(descriptions.substr(4, 32))));
            if (parts > 1 || field.name.empty())
                field.name += (field.name.empty() ? "extra " : " ") + std::to_string(part + 1);
            field.offset = offset;
            field.type = int(code - 1) % 10 + 1;
            if (options & HasNoData) // It is stored as the widest type of its kind.
                field.noData = extraNumber(&descriptions[40 + 8 * part], field.type > 8 ? 10 : 8 - field.type % 2);
            if (options & HasScale)
                field.scale = load<double>(&descriptions[112 + 8 * part]);
            if (options & HasShift)
                field.shift = load<double>(&descriptions[136 + 8 * part]);
        }
    }
    return fields;
}

CoordinateSystem systemOfRecords(LasRecords& records, bool prefersWkt) {
    const auto projection = [&](int number) { return records[{"LASF_Projection", number}]; };
    CoordinateSystem wkt = systemOfWkt(projection(2112).empty() ? records[{"liblas", 2112}] : projection(2112));
    CoordinateSystem keys = systemOfGeoKeys(projection(34735), projection(34736), projection(34737));
    if (!wkt.name.empty())
        keys.name = wkt.name;
    wkt.completeFrom(keys);
    keys.completeFrom(wkt);
    return prefersWkt ? wkt : keys;
}

} // namespace

float ExtraField::valueIn(const char* record) const {
    const double number = extraNumber(record + offset, type);
    return number == noData ? std::numeric_limits<float>::quiet_NaN() : float(number * scale + shift);
}

size_t LasHeader::colourOffset() const {
    return colourOffsets[size_t(format)];
}

LasHeader readLasHeader(std::string_view file) {
    constexpr size_t shortestHeader = 227;
    constexpr size_t extendedHeader = 375;
    if (!file.starts_with("LASF"))
        throw Error(trimmed(file).starts_with('~') || file.starts_with('#')
                        ? "it is a well log in the Log ASCII Standard, not a point cloud"
                        : "it does not start with 'LASF', so it is not a LAS or LAZ file");
    const char* head = partOf(file, 0, shortestHeader, "its header").data();
    const size_t headLength = partOf(file, 0, load<uint16_t>(head + 94), "its header").size();
    LasHeader header;
    header.pointOffset = partOf(file, 0, load<uint32_t>(head + 96), "the records before its points").size();
    header.format = head[104] & 0x3F;
    header.recordLength = load<uint16_t>(head + 105);
    header.count = load<uint32_t>(head + 107);
    header.scale = load<glm::dvec3>(head + 131);
    header.offset = load<glm::dvec3>(head + 155);
    const auto box = load<std::array<double, 6>>(head + 179);
    header.bounds.min = {box[1], box[3], box[5]};
    header.bounds.max = {box[0], box[2], box[4]};
    if (headLength < shortestHeader || header.pointOffset < headLength)
        throw Error("it is damaged: its points start within its header");
    if (size_t(header.format) >= standardLengths.size())
        throw Error("its point format is " + std::to_string(header.format) + ", and only 0 to 10 are read");
    const size_t standardLength = standardLengths[size_t(header.format)];
    if (header.recordLength < standardLength)
        throw Error("it is damaged: its points have " + std::to_string(header.recordLength) +
                    " bytes each, and their format needs " + std::to_string(standardLength));
    if (!(glm::length(header.scale) + glm::length(header.offset) < 1e15) || header.scale.x * header.scale.y == 0)
        throw Error("it is damaged: the scale or offset of its coordinates is not a usable number");

    LasRecords records;
    readRecords<uint16_t>(file.substr(headLength, header.pointOffset - headLength), load<uint32_t>(head + 100),
                          records);
    if (head[25] >= 4 && headLength >= extendedHeader) {
        if (const auto count = load<uint64_t>(head + 247); count > 0)
            header.count = count;
        if (const auto start = load<uint64_t>(head + 235); start >= header.pointOffset)
            header.lacksLastRecords =
                !readRecords<uint64_t>(file.substr(std::min(start, file.size())), load<uint32_t>(head + 243), records);
    }
    limits::check(header.count, limits::primitives, "points according to its header");
    constexpr int wktFlag = 16;
    header.system = systemOfRecords(records, (head[6] & wktFlag) != 0);
    header.extras = readExtraFields(records[{"LASF_Spec", 4}], standardLength, header.recordLength);
    if ((head[104] & 0xC0) != 0)
        header.compression = records[{"laszip encoded", 22204}];
    return header;
}

} // namespace oriel::scans
