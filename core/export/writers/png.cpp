#include "core/base/error.h"
#include "core/export/writers/row_writer.h"

#include <png.h>
#include <tbb/parallel_for.h>
#include <zlib.h>

#include <array>
#include <bit>
#include <cmath>

namespace oriel {
namespace {

/// Some rows, compressed so that they can follow any others in a deflate stream.
struct DeflatedRows {
    std::vector<uint8_t> bytes;
    uLong checksum = adler32(0, nullptr, 0); ///< Of the filtered rows.
    size_t filteredLength = 0;
};

/// Each byte less the one above it, with the most significant byte of a deep channel first.
void filterUp(const uint8_t* __restrict row, const uint8_t* __restrict above, std::span<uint8_t> filtered,
              bool swapsPairs) {
    constexpr size_t stride = 16; // The compiler does these at once.
    uint8_t* __restrict bytes = filtered.data();
    size_t done = 0;
    for (; done + stride <= filtered.size(); done += stride)
        for (size_t index = 0; index < stride; ++index)
            bytes[done + index] = uint8_t(row[done + index] - above[done + index]);
    for (; done < filtered.size(); ++done)
        bytes[done] = uint8_t(row[done] - above[done]);
    for (size_t index = 0; swapsPairs && index < filtered.size(); index += 2)
        std::swap(bytes[index], bytes[index + 1]);
}

/// One filter and run lengths are several times faster than libpng's defaults, for files about a fifth larger.
DeflatedRows deflatedRows(std::span<const uint8_t> rows, const uint8_t* above, const PictureSpec& spec) {
    z_stream stream{};
    if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, &deflateEnd);
    const size_t rowBytes = spec.rowBytes();
    std::vector<uint8_t> filtered(1 + rowBytes, PNG_FILTER_VALUE_UP);
    std::array<uint8_t, 1 << 14> room{};
    DeflatedRows result;
    for (size_t offset = 0; offset < rows.size(); above = &rows[offset], offset += rowBytes) {
        filterUp(&rows[offset], above, std::span(filtered).subspan(1),
                 spec.output == Output::Deep && std::endian::native == std::endian::little);
        result.checksum = adler32_z(result.checksum, filtered.data(), filtered.size());
        result.filteredLength += filtered.size();
        stream.next_in = filtered.data();
        stream.avail_in = uInt(filtered.size());
        do {
            stream.next_out = room.data();
            stream.avail_out = uInt(room.size());
            deflate(&stream, offset + rowBytes < rows.size() ? Z_NO_FLUSH : Z_SYNC_FLUSH);
            result.bytes.insert(result.bytes.end(), room.data(), stream.next_out);
        } while (stream.avail_out == 0);
    }
    return result;
}

/// libpng writes the chunks. It would compress on one core, so the rows are compressed here.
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
        writeChunk("IDAT", std::array<uint8_t, 2>{0x78, 0x01}); // zlib's header.
    }

    void write(std::span<uint8_t> rows) override {
        const size_t rowBytes = m_spec.rowBytes();
        const size_t step = rowBytes * (1 + (1 << 18) / rowBytes);
        std::vector<DeflatedRows> pieces((rows.size() + step - 1) / step);
        tbb::parallel_for(size_t(0), pieces.size(), [&](size_t piece) {
            const size_t start = piece * step;
            pieces[piece] = deflatedRows(rows.subspan(start, std::min(step, rows.size() - start)),
                                         piece == 0 ? m_lastRow.data() : &rows[start - rowBytes], m_spec);
        });
        for (const DeflatedRows& piece : pieces) {
            writeChunk("IDAT", piece.bytes);
            m_checksum = adler32_combine(m_checksum, piece.checksum, z_off_t(piece.filteredLength));
        }
        std::ranges::copy(rows.last(rowBytes), m_lastRow.begin());
    }

    void finish() override {
        std::array<uint8_t, 6> end = {0x03, 0x00}; // An empty last block.
        png_save_uint_32(&end[2], png_uint_32(m_checksum));
        writeChunk("IDAT", end);
        writeChunk("IEND", {});
    }

private:
    void writeChunk(const char* name, std::span<const uint8_t> content) {
        png_write_chunk(m_png, reinterpret_cast<png_const_bytep>(name), content.data(), content.size());
    }

    PictureSpec m_spec;
    std::vector<uint8_t> m_lastRow = std::vector<uint8_t>(m_spec.rowBytes());
    uLong m_checksum = adler32(0, nullptr, 0);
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
