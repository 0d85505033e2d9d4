#include "core/base/error.h"
#include "core/export/writers/row_writer.h"

#include <webp/decode.h>
#include <webp/encode.h>

namespace oriel {
namespace {

std::string littleEndian(size_t number, int bytes = 4) {
    std::string text;
    for (int index = 0; index < bytes; ++index)
        text += char(number >> (8 * index));
    return text;
}

std::string riffChunk(const char* name, const std::string& content) {
    return name + littleEndian(content.size()) + content + std::string(content.size() % 2, '\0');
}

/// Metadata needs the extended layout: a VP8X chunk that announces it, the picture's chunks, and then its own.
/// libwebpmux would do this, but would be one more library to load at every start.
void appendWithXmp(OutputFile& file, std::string_view webp, const PictureSpec& spec) {
    constexpr size_t fileHeaderBytes = 12, chunkHeaderBytes = 8, featuresBytes = 10;
    constexpr size_t hasXmp = 0x04, hasAlpha = 0x10;
    WebPBitstreamFeatures features{};
    WebPGetFeatures(reinterpret_cast<const uint8_t*>(webp.data()), webp.size(), &features);
    std::string_view picture = webp.substr(fileHeaderBytes);
    if (picture.starts_with("VP8X"))
        picture.remove_prefix(chunkHeaderBytes + featuresBytes);
    const std::string start = "WEBP" + riffChunk("VP8X", littleEndian(hasXmp | (features.has_alpha ? hasAlpha : 0)) +
                                                             littleEndian(size_t(spec.size.x) - 1, 3) +
                                                             littleEndian(size_t(spec.size.y) - 1, 3));
    const std::string end = riffChunk("XMP ", spec.xmp);
    file.append("RIFF" + littleEndian(start.size() + picture.size() + end.size()) + start);
    file.append(picture);
    file.append(end);
}

/// WebP cannot be written in parts.
class WebpWriter final : public MemoryWriter {
public:
    WebpWriter(OutputFile& file, PictureSpec spec) : m_file(file), m_spec(std::move(spec)) {
        bytes.reserve(m_spec.rowBytes() * size_t(m_spec.size.y));
    }

    void finish() override {
        const auto stride = int(m_spec.rowBytes());
        const glm::ivec2 size = m_spec.size;
        uint8_t* encoded = nullptr;
        const size_t length = m_spec.quality == 100
                                  ? (m_spec.hasAlpha ? WebPEncodeLosslessRGBA : WebPEncodeLosslessRGB)(
                                        bytes.data(), size.x, size.y, stride, &encoded)
                                  : (m_spec.hasAlpha ? WebPEncodeRGBA : WebPEncodeRGB)(
                                        bytes.data(), size.x, size.y, stride, float(m_spec.quality), &encoded);
        const std::unique_ptr<void, void (*)(void*)> owner(encoded, WebPFree);
        if (length == 0)
            throw FileError(m_file.name(), "the picture is too large or too detailed for WebP");
        const std::string_view webp(reinterpret_cast<const char*>(encoded), length);
        if (m_spec.xmp.empty())
            m_file.append(webp);
        else
            appendWithXmp(m_file, webp, m_spec);
    }

private:
    OutputFile& m_file;
    PictureSpec m_spec;
};

} // namespace

std::unique_ptr<RowWriter> webpWriter(OutputFile& file, const PictureSpec& spec) {
    return std::make_unique<WebpWriter>(file, spec);
}

} // namespace oriel
