#include "core/base/error.h"
#include "core/export/maps/geo_module.h"
#include "core/export/writers/row_writer.h"

#include <fcntl.h>
#include <tiffio.h>

namespace oriel {
namespace {

class TiffWriter final : public RowWriter {
public:
    TiffWriter(OutputFile& file, const PictureSpec& spec) : m_file(file), m_rowBytes(spec.rowBytes()) {
        TIFFSetErrorHandler(nullptr);
        const GeoModule* maps = spec.geoTags ? &geoModule() : nullptr; // Before the file is opened.
        const bool needsWideOffsets = m_rowBytes * size_t(spec.size.y) > 3'900'000'000;
        Descriptor copy(fcntl(file.descriptor(), F_DUPFD_CLOEXEC, 0));
        m_tiff.reset(TIFFFdOpen(copy.get(), file.name().c_str(), needsWideOffsets ? "w8" : "w"));
        if (!m_tiff)
            file.fail();
        copy.release(); // The library closes it.
        const auto set = [this](uint32_t tag, auto... values) { TIFFSetField(m_tiff.get(), tag, values...); };
        const bool isDepth = spec.output == Output::Depth;
        set(TIFFTAG_IMAGEWIDTH, spec.size.x);
        set(TIFFTAG_IMAGELENGTH, spec.size.y);
        set(TIFFTAG_SAMPLESPERPIXEL, isDepth ? 1 : int(spec.channelCount()));
        set(TIFFTAG_BITSPERSAMPLE, isDepth ? 32 : (spec.output == Output::Deep ? 16 : 8));
        set(TIFFTAG_SAMPLEFORMAT, isDepth ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
        set(TIFFTAG_PHOTOMETRIC, isDepth ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
        set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
        set(TIFFTAG_ZIPQUALITY, 2);
        set(TIFFTAG_PREDICTOR, isDepth ? PREDICTOR_NONE : PREDICTOR_HORIZONTAL);
        set(TIFFTAG_ROWSPERSTRIP, int(1 + (1 << 18) / m_rowBytes));
        set(TIFFTAG_RESOLUTIONUNIT, spec.dpi ? RESUNIT_INCH : RESUNIT_NONE);
        set(TIFFTAG_XRESOLUTION, spec.dpi.value_or(1));
        set(TIFFTAG_YRESOLUTION, spec.dpi.value_or(1));
        if (const uint16_t straight = EXTRASAMPLE_UNASSALPHA; spec.hasAlpha)
            set(TIFFTAG_EXTRASAMPLES, 1, &straight);
        if (!spec.xmp.empty())
            set(TIFFTAG_XMLPACKET, uint32_t(spec.xmp.size()), spec.xmp.data());
        if (maps && !maps->writeTags(m_tiff.get(), *spec.geoTags))
            throw FileError(file.name(), "its place on the map could not be stored");
    }

    void write(std::span<uint8_t> rows) override {
        for (size_t offset = 0; offset < rows.size(); offset += m_rowBytes)
            if (TIFFWriteScanline(m_tiff.get(), &rows[offset], m_row++) != 1)
                m_file.fail();
    }

    void finish() override {
        if (TIFFFlush(m_tiff.get()) != 1)
            m_file.fail();
        m_tiff.reset();
    }

private:
    OutputFile& m_file;
    size_t m_rowBytes;
    uint32_t m_row = 0;
    std::unique_ptr<TIFF, void (*)(TIFF*)> m_tiff{nullptr, TIFFClose};
};

} // namespace

std::unique_ptr<RowWriter> tiffWriter(OutputFile& file, const PictureSpec& spec) {
    return std::make_unique<TiffWriter>(file, spec);
}

} // namespace oriel
