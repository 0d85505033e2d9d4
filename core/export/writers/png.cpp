#include "core/base/error.h"
#include "core/export/writers/row_writer.h"

#include <png.h>
#include <zlib.h>

#include <bit>
#include <cmath>

namespace oriel {
namespace {

class PngWriter final : public RowWriter {
public:
    PngWriter(OutputFile& file, PictureSpec spec) : m_spec(std::move(spec)) {
        const auto fail = [](png_structp png, const char* cause) {
            throw FileError(static_cast<OutputFile*>(png_get_error_ptr(png))->name(), cause);
        };
        m_png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &file, fail, nullptr);
        m_info = png_create_info_struct(m_png);
        const auto append = [](png_structp png, png_bytep bytes, size_t length) {
            static_cast<OutputFile*>(png_get_io_ptr(png))->append({reinterpret_cast<const char*>(bytes), length});
        };
        png_set_write_fn(m_png, &file, append, [](png_structp) {});
    }
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() override { png_destroy_write_struct(&m_png, &m_info); }

    void start() {
        png_set_IHDR(m_png, m_info, uint32_t(m_spec.size.x), uint32_t(m_spec.size.y),
                     m_spec.output == Output::Deep ? 16 : 8, m_spec.hasAlpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_set_sRGB(m_png, m_info, PNG_sRGB_INTENT_PERCEPTUAL);
        // Several times faster than the defaults, for files about a fifth larger.
        png_set_filter(m_png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
        png_set_compression_level(m_png, 1);
        png_set_compression_strategy(m_png, Z_RLE);
        png_set_compression_buffer_size(m_png, 1 << 18);
        if (m_spec.dpi) {
            const auto perMetre = uint32_t(std::lround(*m_spec.dpi / 0.0254));
            png_set_pHYs(m_png, m_info, perMetre, perMetre, PNG_RESOLUTION_METER);
        }
        if (!m_spec.xmp.empty()) {
            std::string key = "XML:com.adobe.xmp";
            const png_text text{PNG_ITXT_COMPRESSION_NONE, key.data(), m_spec.xmp.data()};
            png_set_text(m_png, m_info, &text, 1);
        }
        png_write_info(m_png, m_info);
        if (std::endian::native == std::endian::little)
            png_set_swap(m_png);
    }

    void write(std::span<uint8_t> rows) override {
        for (size_t offset = 0; offset < rows.size(); offset += m_spec.rowBytes())
            png_write_row(m_png, &rows[offset]);
    }

    void finish() override { png_write_end(m_png, nullptr); }

private:
    PictureSpec m_spec;
    png_structp m_png;
    png_infop m_info;
};

} // namespace

std::unique_ptr<RowWriter> pngWriter(OutputFile& file, const PictureSpec& spec) {
    auto writer = std::make_unique<PngWriter>(file, spec);
    writer->start();
    return writer;
}

} // namespace oriel
