#include "core/import/pictures/canvas.h"
#include "core/import/pictures/decoders.h"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfRgbaFile.h>

#include <algorithm>
#include <set>

namespace oriel::pictures {
namespace {

class ExrStream final : public Imf::IStream {
public:
    explicit ExrStream(std::string_view bytes) : Imf::IStream("texture"), m_bytes(bytes) {}

    bool read(char* place, int length) override {
        if (m_offset > m_bytes.size() || size_t(length) > m_bytes.size() - m_offset)
            throw Iex::InputExc("The file is cut off.");
        m_offset += m_bytes.copy(place, size_t(length), m_offset);
        return m_offset < m_bytes.size();
    }
    uint64_t tellg() override { return m_offset; }
    void seekg(uint64_t offset) override { m_offset = offset; }

private:
    std::string_view m_bytes;
    size_t m_offset = 0;
};

bool holdsColour(const Imf::RgbaInputFile& file) {
    return (file.channels() & (Imf::WRITE_RGB | Imf::WRITE_Y)) != 0;
}

/// Renderers may put every channel in a layer, as in Blender's "ViewLayer.Combined.R" for the finished picture.
void chooseLayer(Imf::RgbaInputFile& file) {
    std::set<std::string> names;
    file.header().channels().layers(names);
    std::vector<std::string> layers(names.begin(), names.end());
    std::stable_partition(layers.begin(), layers.end(),
                          [](const std::string& name) { return name.ends_with("Combined"); });
    for (auto layer = layers.begin(); layer != layers.end() && !holdsColour(file); ++layer)
        file.setLayerName(*layer);
    if (!holdsColour(file))
        throw Error("it is an OpenEXR file with no channel named R, G, B or Y");
}

} // namespace

DecodedImage decodeExr(const Request& request) try {
    ExrStream stream(request.encoded);
    Imf::RgbaInputFile file(stream);
    chooseLayer(file);
    const bool isOnlyRed = (file.channels() & ~Imf::WRITE_A) == Imf::WRITE_R;
    const Imath::Box2i window = file.dataWindow();
    Canvas canvas(glm::i64vec2(window.max.x, window.max.y) - glm::i64vec2(window.min.x, window.min.y) + int64_t(1),
                  request.meaning);
    std::vector<Imf::Rgba> row(size_t(canvas.size.x));
    file.setFrameBuffer(row.data() - window.min.x, 1, 0);
    for (int y = 0; y < canvas.size.y; ++y) {
        file.readPixels(window.min.y + y);
        glm::u8vec4* place = canvas.row(size_t(y));
        for (const Imf::Rgba& stored : row) {
            const glm::vec4 pixel{float(stored.r), float(isOnlyRed ? stored.r : stored.g),
                                  float(isOnlyRed ? stored.r : stored.b), float(stored.a)};
            *place++ = canvas.bytesOf(request.meaning == LinearAs::Colour ? unpremultiplied(pixel) : pixel);
        }
        report(request.progress, double(y) / canvas.size.y);
    }
    return canvas.finish();
} catch (const Iex::BaseExc& error) {
    throw Error(std::string("OpenEXR cannot read it: ") + error.what());
}

} // namespace oriel::pictures
