#include "core/base/error.h"
#include "core/export/writers/row_writer.h"

#include <webp/encode.h>

namespace oriel {
namespace {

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
        m_file.append({reinterpret_cast<const char*>(encoded), length});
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
