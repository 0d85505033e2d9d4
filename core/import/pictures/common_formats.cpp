#include "core/import/limits.h"
#include "core/import/pictures/canvas.h"
#include "core/import/pictures/decoders.h"

#include <png.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>

namespace oriel::pictures {
namespace {

/// Hands out a picture's bytes in order, and tells how far that has come.
struct Feed {
    const Request& request;
    size_t offset = 0;

    size_t take(void* place, size_t most) {
        const size_t length = request.encoded.copy(static_cast<char*>(place), most, offset);
        constexpr size_t bytesPerReport = 1 << 14;
        if (offset / bytesPerReport != (offset + length) / bytesPerReport)
            report(request.progress, double(offset) / double(request.encoded.size()));
        offset += length;
        return length;
    }
};

constexpr stbi_io_callbacks stbFeed = {
    [](void* feed, char* place, int most) { return int(static_cast<Feed*>(feed)->take(place, size_t(most))); },
    [](void* pointer, int length) {
        Feed& feed = *static_cast<Feed*>(pointer);
        feed.offset = std::min(feed.offset + size_t(length), feed.request.encoded.size());
    },
    [](void* pointer) {
        const Feed& feed = *static_cast<Feed*>(pointer);
        return int(feed.offset == feed.request.encoded.size());
    }};

struct PngReading {
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr,
        [](png_structp, const char* cause) { throw Error(std::string("it is a damaged PNG file (") + cause + ")"); },
        [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);

    PngReading() = default;
    PngReading(const PngReading&) = delete;
    PngReading& operator=(const PngReading&) = delete;
    ~PngReading() { png_destroy_read_struct(&png, &info, nullptr); }
};

DecodedImage adopted(void* pixels, glm::ivec2 size, void (*release)(void*)) {
    const std::span all(static_cast<const glm::u8vec4*>(pixels), size_t(size.x) * size_t(size.y));
    return {{size, {all, std::shared_ptr<void>(pixels, release)}}};
}

Error stbFailure(std::string_view encoded) {
    const char* reason = stbi_failure_reason();
    const std::string cause = encoded.starts_with("\xFF\xD8")
                                  ? "it is a JPEG file that is damaged, or has 12 bits or arithmetic coding"
                                  : "it cannot be decoded (" + std::string(reason ? reason : "damaged") + ")";
    Error error(cause);
    return error;
}

glm::ivec2 sizeByStb(std::string_view encoded) {
    limits::check(encoded.size(), INT_MAX, "bytes");
    glm::ivec2 size(0);
    if (!stbi_info_from_memory(reinterpret_cast<const uint8_t*>(encoded.data()), int(encoded.size()), &size.x, &size.y,
                               nullptr))
        throw encoded.starts_with("\xFF\xD8") ? stbFailure(encoded)
                                              : Error("it is not a picture in a format that Oriel reads");
    return checkedSize(glm::abs(size)); // A BMP file whose top row comes first states a negative height.
}

} // namespace

// stb would hold the picture twice, and four times at 16 bits.
DecodedImage decodePng(const Request& request) {
    constexpr size_t firstChunkName = 12;
    if (request.encoded.find("CgBI") == firstChunkName) // Apple's variant, which only stb knows.
        return decodeWithStb(request);
    const PngReading reading;
    png_structp png = reading.png;
    Feed feed{request};
    png_set_read_fn(png, &feed, [](png_structp source, png_bytep place, size_t length) {
        if (static_cast<Feed*>(png_get_io_ptr(source))->take(place, length) < length)
            throw Error("it is cut off");
    });
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1); // All but those that hold pixels.
    png_set_chunk_malloc_max(png, 0);
    png_read_info(png, reading.info);
    Canvas canvas({png_get_image_width(png, reading.info), png_get_image_height(png, reading.info)});
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reading.info);
    for (int pass = 0; pass < passes; ++pass)
        for (size_t y = 0; y < size_t(canvas.size.y); ++y)
            png_read_row(png, &canvas.row(y)->r, nullptr);
    return canvas.finish();
}

DecodedImage decodeWebp(const Request& request) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(request.encoded.data());
    glm::ivec2 size(0);
    void* pixels = WebPDecodeRGBA(bytes, request.encoded.size(), &size.x, &size.y);
    if (!pixels)
        throw Error("it is a WebP file that is damaged or animated");
    return adopted(pixels, size, WebPFree);
}

DecodedImage decodeRadiance(const Request& request) {
    glm::ivec2 size = sizeByStb(request.encoded);
    Feed feed{request};
    const std::shared_ptr<float> numbers(stbi_loadf_from_callbacks(&stbFeed, &feed, &size.x, &size.y, nullptr, 3),
                                         stbi_image_free);
    if (!numbers)
        throw stbFailure(request.encoded);
    Canvas canvas(size, request.meaning);
    const std::span texels(reinterpret_cast<const glm::vec3*>(numbers.get()), size_t(size.x) * size_t(size.y));
    std::ranges::transform(texels, canvas.row(0), [&](glm::vec3 texel) { return canvas.bytesOf({texel, 1}); });
    return canvas.finish();
}

DecodedImage decodeWithStb(const Request& request) {
    glm::ivec2 size = sizeByStb(request.encoded);
    Feed feed{request};
    void* pixels = stbi_load_from_callbacks(&stbFeed, &feed, &size.x, &size.y, nullptr, 4);
    if (!pixels)
        throw stbFailure(request.encoded);
    return adopted(pixels, size, stbi_image_free);
}

} // namespace oriel::pictures
