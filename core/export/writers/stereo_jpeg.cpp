#include "core/export/writers/row_writer.h"

namespace oriel {
namespace {

const std::string mpoSignature("MPF\0MM\0*\0\0\0\x08", 12);
constexpr size_t byteOrderMark = 4; // Offsets count from here in the signature.
constexpr uint32_t indexBytes = 2 + 3 * 12 + 4;
constexpr uint32_t entriesOffset = 8 + indexBytes;
constexpr uint32_t entriesBytes = 2 * 16;

std::string bigEndian(size_t number, int bytes = 4) {
    std::string text;
    while (bytes-- > 0)
        text += char(number >> (8 * bytes));
    return text;
}

std::string longTag(uint32_t tag, uint32_t value) {
    return bigEndian(tag, 2) + bigEndian(4, 2) + bigEndian(1) + bigEndian(value);
}

std::string bytesTag(uint32_t tag, uint32_t length, const std::string& valueOrOffset) {
    return bigEndian(tag, 2) + bigEndian(7, 2) + bigEndian(length) + valueOrOffset;
}

} // namespace

std::pair<int, std::string> jpsSegment() {
    return {3, std::string("_JPSJPS_\0\x04\0\0\x02\x01\0\0", 16)}; // Side by side, right eye first.
}

std::pair<int, std::string> mpoSegment(int eyeNumber) {
    const std::string version = bytesTag(0xB000, 4, "0100");
    const std::string attributes = longTag(0xB101, uint32_t(eyeNumber)) + longTag(0xB204, 1) + bigEndian(0);
    if (eyeNumber > 1)
        return {2, mpoSignature + bigEndian(3, 2) + version + attributes};
    const std::string index = bigEndian(3, 2) + version + longTag(0xB001, 2) +
                              bytesTag(0xB002, entriesBytes, bigEndian(entriesOffset)) +
                              bigEndian(entriesOffset + entriesBytes);
    return {2, mpoSignature + index + std::string(entriesBytes, '\0') + bigEndian(2, 2) + attributes};
}

std::string joinedMpo(std::string left, std::string right) {
    // Some players find the second picture only if its first segment is number 1, so JFIF's goes.
    constexpr size_t jfifBytes = 18;
    right.erase(2, jfifBytes);
    constexpr uint32_t disparityPicture = 0x020002;
    constexpr uint32_t representative = 0x20000000;
    const size_t base = left.find(mpoSignature) + byteOrderMark;
    left.replace(base + entriesOffset, entriesBytes,
                 bigEndian(representative | disparityPicture) + bigEndian(left.size()) + bigEndian(0) + bigEndian(0) +
                     bigEndian(disparityPicture) + bigEndian(right.size()) + bigEndian(left.size() - base) +
                     bigEndian(0));
    return left + right;
}

} // namespace oriel
