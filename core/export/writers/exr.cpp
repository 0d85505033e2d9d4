#include "core/export/writers/row_writer.h"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>

namespace oriel {
namespace {

/// The library writes its last bytes in a destructor, which swallows failures; the file remembers them.
class ExrStream final : public Imf::OStream {
public:
    explicit ExrStream(OutputFile& file) : Imf::OStream(file.name().c_str()), m_file(file) {}

    void write(const char* bytes, int count) override { m_file.append({bytes, size_t(count)}); }
    uint64_t tellp() override { return uint64_t(lseek(m_file.descriptor(), 0, SEEK_CUR)); }
    void seekp(uint64_t position) override { lseek(m_file.descriptor(), off_t(position), SEEK_SET); }

private:
    OutputFile& m_file;
};

class ExrWriter final : public RowWriter {
public:
    ExrWriter(OutputFile& file, PictureSpec spec) : m_stream(file), m_spec(std::move(spec)) {
        // A lone Y is the one grey channel that all readers know.
        if (m_spec.output == Output::Depth)
            m_channels = {{"Y", 0}};
        else
            m_channels = {{"R", 0}, {"G", 2}, {"B", 4}};
        if (m_spec.hasAlpha)
            m_channels.emplace_back("A", 6);
        Imf::Header header(m_spec.size.x, m_spec.size.y);
        for (const auto& [name, offset] : m_channels)
            header.channels().insert(name, Imf::Channel(type()));
        if (m_spec.dpi)
            Imf::addXDensity(header, float(*m_spec.dpi));
        m_exr.emplace(m_stream, header);
    }

    void write(std::span<uint8_t> rows) override {
        for (size_t start = 0; start < rows.size(); start += m_spec.rowBytes()) {
            Imf::FrameBuffer buffer;
            for (const auto& [name, offset] : m_channels)
                buffer.insert(
                    name, Imf::Slice(type(), reinterpret_cast<char*>(&rows[start + offset]), m_spec.pixelBytes(), 0));
            m_exr->setFrameBuffer(buffer);
            m_exr->writePixels();
        }
    }

    void finish() override { m_exr.reset(); }

private:
    Imf::PixelType type() const { return m_spec.output == Output::Depth ? Imf::FLOAT : Imf::HALF; }

    ExrStream m_stream;
    PictureSpec m_spec;
    std::vector<std::pair<const char*, size_t>> m_channels; ///< With their offsets in a pixel.
    std::optional<Imf::OutputFile> m_exr;
};

} // namespace

std::unique_ptr<RowWriter> exrWriter(OutputFile& file, const PictureSpec& spec) {
    return std::make_unique<ExrWriter>(file, spec);
}

} // namespace oriel
