#include "core/import/pictures/canvas.h"
#include "core/import/pictures/decoders.h"

#include <glm/gtc/packing.hpp>
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <limits>

namespace oriel::pictures {
namespace {

/// A TIFF file in memory, whose complaints are kept and not printed.
class TiffFile {
public:
    explicit TiffFile(std::string_view bytes) : m_bytes(bytes) {
        const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepComplaint, this);
        TIFFOpenOptionsSetWarningHandlerExtR(
            options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        m_tiff.reset(TIFFClientOpenExt(
            "texture", "r", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t(0); }, seek,
            [](thandle_t) { return 0; }, [](thandle_t file) { return toff_t(self(file).m_bytes.size()); }, nullptr,
            nullptr, options.get()));
        check(m_tiff != nullptr);
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return m_tiff.get(); }
    void check(bool succeeded) const {
        if (!succeeded)
            throw Error("it is a TIFF file that cannot be decoded (" + std::string(m_complaint.data()) + ")");
    }
    template <class Value>
    Value tag(uint32_t number, Value usual = 0) const {
        TIFFGetFieldDefaulted(get(), number, &usual);
        return usual;
    }

private:
    static TiffFile& self(void* file) { return *static_cast<TiffFile*>(file); }

    static int keepComplaint(TIFF*, void* file, const char*, const char* format, va_list values) {
        std::vsnprintf(self(file).m_complaint.data(), self(file).m_complaint.size(), format, values);
        return 1;
    }
    static tmsize_t read(thandle_t handle, void* place, tmsize_t most) {
        TiffFile& file = self(handle);
        const size_t length =
            file.m_bytes.copy(static_cast<char*>(place), size_t(most), std::min(file.m_offset, file.m_bytes.size()));
        file.m_offset += length;
        return tmsize_t(length);
    }
    static toff_t seek(thandle_t handle, toff_t offset, int origin) {
        TiffFile& file = self(handle);
        file.m_offset = offset + (origin == SEEK_SET ? 0 : (origin == SEEK_CUR ? file.m_offset : file.m_bytes.size()));
        return file.m_offset;
    }

    std::string_view m_bytes;
    size_t m_offset = 0;
    std::array<char, 200> m_complaint{};
    std::unique_ptr<TIFF, void (*)(TIFF*)> m_tiff{nullptr, TIFFClose};
};

using SampleReader = float (*)(const char*);

template <class Stored>
float tiffSample(const char* place) {
    Stored value{};
    std::memcpy(&value, place, sizeof value);
    if constexpr (std::is_integral_v<Stored>)
        return float(value) / float(std::numeric_limits<Stored>::max());
    return float(value);
}

float tiffHalf(const char* place) {
    uint16_t bits = 0;
    std::memcpy(&bits, place, sizeof bits);
    return glm::unpackHalf1x16(bits);
}

SampleReader sampleReader(bool isFloat, size_t bits) {
    switch (bits) {
    case 8:
        return isFloat ? nullptr : tiffSample<uint8_t>;
    case 16:
        return isFloat ? tiffHalf : tiffSample<uint16_t>;
    case 32:
        return isFloat ? tiffSample<float> : tiffSample<uint32_t>;
    case 64:
        return isFloat ? tiffSample<double> : nullptr;
    default:
        return nullptr;
    }
}

/// How the samples of a grey or RGB picture lie in its strips or tiles.
struct TiffLayout {
    explicit TiffLayout(const TiffFile& file)
        : photometric(file.tag<uint16_t>(TIFFTAG_PHOTOMETRIC, file.tag<uint16_t>(TIFFTAG_SAMPLESPERPIXEL) < 3
                                                                  ? PHOTOMETRIC_MINISBLACK
                                                                  : PHOTOMETRIC_RGB)),
          format(file.tag<uint16_t>(TIFFTAG_SAMPLEFORMAT)), bits(file.tag<uint16_t>(TIFFTAG_BITSPERSAMPLE)),
          samples(file.tag<uint16_t>(TIFFTAG_SAMPLESPERPIXEL)), colours(photometric == PHOTOMETRIC_RGB ? 3 : 1),
          isPlanar(file.tag<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
          sampleAt(sampleReader(format == SAMPLEFORMAT_IEEEFP, bits)) {
        uint16_t count = 0;
        const uint16_t* extras = nullptr;
        TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &extras);
        isPremultiplied = count > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    }

    bool isPlain() const {
        return photometric <= PHOTOMETRIC_RGB && sampleAt && samples >= colours &&
               (format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_IEEEFP);
    }
    size_t usedSamples() const { return std::min(samples, colours + 1); }
    size_t stride() const { return bits / 8 * (isPlanar ? 1 : samples); }

    /// `starts` points at each sample of a strip's or tile's first pixel.
    glm::vec4 pixel(const std::array<const char*, 4>& starts, size_t index) const {
        const size_t offset = index * stride();
        const auto sample = [&](size_t number) { return sampleAt(starts[number] + offset); };
        const glm::vec3 colour = colours == 3 ? glm::vec3(sample(0), sample(1), sample(2)) : glm::vec3(sample(0));
        const glm::vec4 stored(photometric == PHOTOMETRIC_MINISWHITE ? 1.0F - colour : colour,
                               samples > colours ? sample(colours) : 1);
        return isPremultiplied ? unpremultiplied(stored) : stored;
    }

    uint16_t photometric;
    uint16_t format;
    size_t bits;
    size_t samples;
    size_t colours;
    bool isPlanar;
    SampleReader sampleAt;
    bool isPremultiplied = false;
};

/// libtiff's own conversion takes no floats, and multiplies by alpha, which loses the colours of clear pixels.
void readTiffSamples(const TiffFile& file, const TiffLayout& layout, Canvas& canvas, const Progress& progress) {
    TIFF* tiff = file.get();
    const glm::uvec2 size(canvas.size);
    const bool isTiled = TIFFIsTiled(tiff) != 0;
    const glm::uvec2 block =
        checkedSize(isTiled ? glm::uvec2(file.tag<uint32_t>(TIFFTAG_TILEWIDTH), file.tag<uint32_t>(TIFFTAG_TILELENGTH))
                            : glm::uvec2(size.x, std::min(size.y, file.tag<uint32_t>(TIFFTAG_ROWSPERSTRIP))));
    const size_t blockBytes = size_t(block.x) * block.y * layout.stride();
    const size_t planes = layout.isPlanar ? layout.usedSamples() : 1;
    std::vector<char> buffer(planes * blockBytes);
    std::array<const char*, 4> starts{};
    for (size_t sample = 0; sample < layout.usedSamples(); ++sample)
        starts[sample] = &buffer[sample * (layout.isPlanar ? blockBytes : layout.bits / 8)];

    for (uint32_t top = 0; top < size.y; top += block.y)
        for (uint32_t left = 0; left < size.x; left += block.x) {
            for (size_t plane = 0; plane < planes; ++plane) {
                char* place = &buffer[plane * blockBytes];
                const uint32_t number = isTiled ? TIFFComputeTile(tiff, left, top, 0, uint16_t(plane))
                                                : TIFFComputeStrip(tiff, top, uint16_t(plane));
                const auto read = isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
                file.check(read(tiff, number, place, tmsize_t(blockBytes)) > 0);
            }
            const glm::uvec2 inside = glm::min(block, size - glm::uvec2(left, top));
            for (size_t y = 0; y < inside.y; ++y) {
                glm::u8vec4* row = canvas.row(top + y) + left;
                for (size_t x = 0; x < inside.x; ++x)
                    row[x] = canvas.bytesOf(layout.pixel(starts, y * block.x + x));
                if (left == 0)
                    report(progress, double(top + y) / size.y);
            }
        }
    const auto corner = file.tag<uint16_t>(TIFFTAG_ORIENTATION);
    canvas.flip(corner == ORIENTATION_TOPRIGHT || corner == ORIENTATION_BOTRIGHT,
                corner == ORIENTATION_BOTLEFT || corner == ORIENTATION_BOTRIGHT);
}

} // namespace

DecodedImage decodeTiff(const Request& request) {
    const TiffFile file(request.encoded);
    const TiffLayout layout(file);
    Canvas canvas({file.tag<uint32_t>(TIFFTAG_IMAGEWIDTH), file.tag<uint32_t>(TIFFTAG_IMAGELENGTH)},
                  layout.format == SAMPLEFORMAT_IEEEFP ? std::optional(request.meaning) : std::nullopt);
    if (layout.isPlain())
        readTiffSamples(file, layout, canvas, request.progress);
    else // Palettes, CMYK, YCbCr, Lab, and fewer than 8 bits.
        file.check(TIFFReadRGBAImageOriented(file.get(), uint32_t(canvas.size.x), uint32_t(canvas.size.y),
                                             reinterpret_cast<uint32_t*>(canvas.row(0)), ORIENTATION_TOPLEFT, 1) != 0);
    return canvas.finish();
}

} // namespace oriel::pictures
