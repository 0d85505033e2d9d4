#pragma once

#include "core/base/output_file.h"
#include "core/render/quality.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace oriel {

struct GeoTags;

/// What a writer is told before the first row.
struct PictureSpec {
    glm::ivec2 size{0};
    Output output = Output::Display;
    bool hasAlpha = false;
    std::optional<double> dpi = {};
    int quality = 92;
    std::string xmp = {};
    /// Further JPEG application segments: each one's number and content.
    std::vector<std::pair<int, std::string>> segments = {};
    std::shared_ptr<const GeoTags> geoTags = {}; ///< They make a TIFF file a GeoTIFF.

    size_t channelCount() const { return hasAlpha ? 4 : 3; }
    /// Display pixels have a byte for each channel, and deep ones two, both in sRGB with straight alpha. Linear ones
    /// are 4 half floats, and depths one float.
    size_t pixelBytes() const {
        return std::array<size_t, 4>{channelCount(), 8, 4, 2 * channelCount()}.at(size_t(output));
    }
    /// The colour and alpha of a pixel that is no depth, as stored but with 1 for white; and back.
    glm::vec4 readPixel(const uint8_t* bytes) const;
    void writePixel(uint8_t* bytes, glm::vec4 colour) const;
    size_t rowBytes() const { return pixelBytes() * size_t(size.x); }
};

/// Takes a picture from its top row down. Throws Error.
class RowWriter {
public:
    virtual ~RowWriter() = default;
    /// One or more whole rows. May be called on any thread, one call at a time.
    virtual void write(std::span<uint8_t> rows) = 0;
    virtual void finish() = 0;
};

using ByteSink = std::function<void(std::string_view)>;

std::unique_ptr<RowWriter> pngWriter(OutputFile& file, const PictureSpec& spec);
std::unique_ptr<RowWriter> jpegWriter(ByteSink sink, const PictureSpec& spec);
std::unique_ptr<RowWriter> tiffWriter(OutputFile& file, const PictureSpec& spec);
std::unique_ptr<RowWriter> webpWriter(OutputFile& file, const PictureSpec& spec);
std::unique_ptr<RowWriter> exrWriter(OutputFile& file, const PictureSpec& spec);
/// Keeps all rows.
class MemoryWriter : public RowWriter {
public:
    std::vector<uint8_t> bytes;

    void write(std::span<uint8_t> rows) override { bytes.insert(bytes.end(), rows.begin(), rows.end()); }
    void finish() override {}
};

/// Makes one MPO file of a left and a right JPEG that were each written with `mpoSegments`.
std::string joinedMpo(std::string left, const std::string& right);
/// Exif, and the multi-picture data. Eyes are numbered from 1; `baseline` is the metres between them.
std::vector<std::pair<int, std::string>> mpoSegments(const PictureSpec& spec, int eyeNumber, double baseline);
std::pair<int, std::string> jpsSegment();
/// Makes a VR photo of a left eye's JPEG, which has XMP, by putting the right eye's into that.
std::string joinedVrPhoto(std::string left, const std::string& right);

} // namespace oriel
