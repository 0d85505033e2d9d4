#include "core/base/text.h"
#include "core/export/writers/byte_order.h"
#include "core/export/writers/row_writer.h"

#include <cmath>

namespace oriel {
namespace {

const std::string mpoSignature("MPF\0MM\0*\0\0\0\x08", 12);
constexpr size_t byteOrderMark = 4; // Offsets count from here in the signature.
constexpr uint32_t indexBytes = 2 + 3 * 12 + 4;
constexpr uint32_t entriesOffset = 8 + indexBytes;
constexpr uint32_t entriesBytes = 2 * 16;

enum class TagType { Short = 3, Long = 4, Rational = 5, Bytes = 7, SignedRational = 10 };

/// An entry of a TIFF directory. A value of more than four bytes lies elsewhere, and this holds its offset.
std::string tagEntry(uint32_t tag, TagType type, uint32_t count, const std::string& valueOrOffset) {
    return bigEndian(tag, 2) + bigEndian(size_t(type), 2) + bigEndian(count) + valueOrOffset;
}

std::string shortTag(uint32_t tag, uint32_t value) {
    return tagEntry(tag, TagType::Short, 1, bigEndian(value << 16));
}

std::string longTag(uint32_t tag, size_t value) {
    return tagEntry(tag, TagType::Long, 1, bigEndian(value));
}

std::string bytesTag(uint32_t tag, uint32_t length, const std::string& valueOrOffset) {
    return tagEntry(tag, TagType::Bytes, length, valueOrOffset);
}

constexpr size_t directoryBytes(size_t entries) {
    return 2 + 12 * entries + 4;
}

std::string tagDirectory(const Texts& entries, size_t next = 0) {
    return bigEndian(entries.size(), 2) + joined(entries, "") + bigEndian(next);
}

const std::string unknownRational(8, '\xFF');

std::string rational(double number) {
    size_t denominator = 1'000'000;
    while (denominator > 1 && number * double(denominator) > 4e9)
        denominator /= 10;
    return number < 4e9 ? bigEndian(size_t(std::llround(number * double(denominator)))) + bigEndian(denominator)
                        : unknownRational;
}

/// With the tags that Exif 2.3 requires of a JPEG picture.
std::string exifSegment(const PictureSpec& spec) {
    constexpr size_t resolutionOffset = 8 + directoryBytes(5);
    constexpr uint32_t inches = 2, centred = 1, srgb = 1;
    const std::string resolution = rational(spec.dpi.value_or(72));
    return std::string("Exif\0\0MM\0*\0\0\0\x08", 14) +
           tagDirectory({tagEntry(0x011A, TagType::Rational, 1, bigEndian(resolutionOffset)),
                         tagEntry(0x011B, TagType::Rational, 1, bigEndian(resolutionOffset + 8)),
                         shortTag(0x0128, inches), shortTag(0x0213, centred), longTag(0x8769, resolutionOffset + 16)}) +
           resolution + resolution +
           tagDirectory({bytesTag(0x9000, 4, "0230"), bytesTag(0x9101, 4, bigEndian(0x01020300)), // Y, Cb and Cr.
                         bytesTag(0xA000, 4, "0100"), shortTag(0xA001, srgb), longTag(0xA002, size_t(spec.size.x)),
                         longTag(0xA003, size_t(spec.size.y))});
}

/// One picture's directory, to lie at `offset`: its number, and its convergence angle and baseline from the first.
std::string mpoAttributes(Texts entries, size_t offset, int eyeNumber, double baseline) {
    const size_t values = offset + directoryBytes(entries.size() + 4);
    entries.insert(entries.end(), {longTag(0xB101, size_t(eyeNumber)), longTag(0xB204, 1),
                                   tagEntry(0xB205, TagType::SignedRational, 1, bigEndian(values)),
                                   tagEntry(0xB206, TagType::Rational, 1, bigEndian(values + 8))});
    // The eyes' axes are parallel: they converge by a shift of the picture.
    return tagDirectory(entries) + rational(0) + rational(eyeNumber == 1 ? 0 : baseline);
}

} // namespace

std::pair<int, std::string> jpsSegment() {
    return {3, std::string("_JPSJPS_\0\x04\0\0\x02\x01\0\0", 16)}; // Side by side, right eye first.
}

std::vector<std::pair<int, std::string>> mpoSegments(const PictureSpec& spec, int eyeNumber, double baseline) {
    const std::string version = bytesTag(0xB000, 4, "0100");
    if (eyeNumber > 1)
        return {{1, exifSegment(spec)}, {2, mpoSignature + mpoAttributes({version}, 8, eyeNumber, baseline)}};
    constexpr size_t attributesOffset = entriesOffset + entriesBytes;
    const std::string index = tagDirectory(
        {version, longTag(0xB001, 2), bytesTag(0xB002, entriesBytes, bigEndian(entriesOffset))}, attributesOffset);
    return {{1, exifSegment(spec)},
            {2, mpoSignature + index + std::string(entriesBytes, '\0') +
                    mpoAttributes({}, attributesOffset, eyeNumber, baseline)}};
}

std::string joinedVrPhoto(std::string left, const std::string& right) {
    const std::string imageSpace = R"( xmlns:GImage="http://ns.google.com/photos/1.0/image/")";
    const std::string extended =
        R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="")" +
        imageSpace + R"( GImage:Data=")" + base64Of(right) + R"("/></rdf:RDF></x:xmpmeta>)";
    std::string digest = md5Of(extended);
    std::ranges::transform(digest, digest.begin(), [](unsigned char digit) { return char(std::toupper(digit)); });

    // The main packet names the extended one, which follows it in pieces.
    const auto segmentOf = [](const std::string& content) {
        return "\xFF\xE1" + bigEndian(content.size() + 2, 2) + content;
    };
    const size_t start = left.find("http://ns.adobe.com/xap/1.0/");
    const size_t length = fromBigEndian(left.substr(start - 2, 2)) - 2;
    const std::string about = R"(rdf:about="")";
    std::string segments = segmentOf(replaced(
        left.substr(start, length), about,
        about + imageSpace +
            R"( GImage:Mime="image/jpeg" xmlns:xmpNote="http://ns.adobe.com/xmp/note/" xmpNote:HasExtendedXMP=")" +
            digest + '"'));
    constexpr size_t pieceBytes = 65'400;
    const std::string pieceHeading = std::string("http://ns.adobe.com/xmp/extension/").append(1, '\0');
    for (size_t offset = 0; offset < extended.size(); offset += pieceBytes)
        segments += segmentOf(pieceHeading + digest + bigEndian(extended.size()) + bigEndian(offset) +
                              extended.substr(offset, pieceBytes));
    return left.replace(start - 4, length + 4, segments);
}

std::string joinedMpo(std::string left, const std::string& right) {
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
