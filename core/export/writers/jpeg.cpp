#include "core/base/error.h"
#include "core/export/writers/row_writer.h"

#include <array>
#include <cmath>
#include <cstdio>

#include <jpeglib.h>

namespace oriel {
namespace {

class JpegWriter final : public RowWriter {
public:
    JpegWriter(ByteSink sink, const PictureSpec& spec) : m_sink(std::move(sink)), m_rowBytes(spec.rowBytes()) {
        m_jpeg.err = jpeg_std_error(&m_errors);
        m_errors.error_exit = [](j_common_ptr jpeg) {
            std::array<char, JMSG_LENGTH_MAX> message{};
            jpeg->err->format_message(jpeg, message.data());
            throw Error(std::string("JPEG: ") + message.data());
        };
        jpeg_create_compress(&m_jpeg);
        m_jpeg.client_data = this;
        m_jpeg.dest = &m_destination;
        m_destination.init_destination = [](j_compress_ptr jpeg) { owner(jpeg).pass(0); };
        m_destination.empty_output_buffer = [](j_compress_ptr jpeg) {
            owner(jpeg).pass(bufferBytes);
            return boolean(TRUE);
        };
        m_destination.term_destination = [](j_compress_ptr jpeg) {
            owner(jpeg).pass(bufferBytes - jpeg->dest->free_in_buffer);
        };
    }
    JpegWriter(const JpegWriter&) = delete;
    JpegWriter& operator=(const JpegWriter&) = delete;
    ~JpegWriter() override { jpeg_destroy_compress(&m_jpeg); }

    void start(const PictureSpec& spec) {
        m_jpeg.image_width = JDIMENSION(spec.size.x);
        m_jpeg.image_height = JDIMENSION(spec.size.y);
        m_jpeg.input_components = 3;
        m_jpeg.in_color_space = JCS_RGB;
        jpeg_set_defaults(&m_jpeg);
        jpeg_set_quality(&m_jpeg, spec.quality, TRUE);
        // Colour at full resolution, or anaglyphs would ghost.
        m_jpeg.comp_info[0].h_samp_factor = m_jpeg.comp_info[0].v_samp_factor = 1;
        if (spec.dpi) {
            m_jpeg.density_unit = 1;
            m_jpeg.X_density = m_jpeg.Y_density = uint16_t(std::lround(*spec.dpi));
        }
        // Exif and JFIF each ask to be the first segment.
        if (!spec.segments.empty() && spec.segments[0].second.starts_with("Exif"))
            m_jpeg.write_JFIF_header = FALSE;
        jpeg_start_compress(&m_jpeg, TRUE);
        auto segments = spec.segments;
        if (!spec.xmp.empty())
            segments.emplace_back(1, std::string("http://ns.adobe.com/xap/1.0/") + '\0' + spec.xmp);
        for (const auto& [number, content] : segments)
            jpeg_write_marker(&m_jpeg, JPEG_APP0 + number, reinterpret_cast<const JOCTET*>(content.data()),
                              unsigned(content.size()));
    }

    void write(std::span<uint8_t> rows) override {
        for (size_t offset = 0; offset < rows.size(); offset += m_rowBytes) {
            JSAMPROW row = &rows[offset];
            jpeg_write_scanlines(&m_jpeg, &row, 1);
        }
    }

    void finish() override { jpeg_finish_compress(&m_jpeg); }

private:
    static constexpr size_t bufferBytes = 1 << 16;

    static JpegWriter& owner(j_compress_ptr jpeg) { return *static_cast<JpegWriter*>(jpeg->client_data); }

    void pass(size_t length) {
        m_sink({m_buffer.data(), length});
        m_destination.next_output_byte = reinterpret_cast<JOCTET*>(m_buffer.data());
        m_destination.free_in_buffer = bufferBytes;
    }

    ByteSink m_sink;
    size_t m_rowBytes;
    jpeg_compress_struct m_jpeg{};
    jpeg_error_mgr m_errors{};
    jpeg_destination_mgr m_destination{};
    std::array<char, bufferBytes> m_buffer{};
};

} // namespace

std::unique_ptr<RowWriter> jpegWriter(ByteSink sink, const PictureSpec& spec) {
    auto writer = std::make_unique<JpegWriter>(std::move(sink), spec);
    writer->start(spec);
    return writer;
}

} // namespace oriel
