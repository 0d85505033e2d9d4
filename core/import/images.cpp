#include "core/import/images.h"

#include "core/import/limits.h"

#include <stb_image.h>
#include <tiffio.h>
#include <tiffio.hxx>
#include <webp/decode.h>

#include <climits>
#include <sstream>

namespace oriel {
namespace {

void checkSize(glm::ivec2 size) {
    limits::check(size_t(std::max(size.x, size.y)), limits::textureSide, "pixels along a side");
    limits::check(size_t(size.x) * size_t(size.y), limits::texturePixels, "pixels");
}

Image adopted(void* pixels, glm::ivec2 size, void (*release)(void*)) {
    if (!pixels)
        throw Error("it is damaged");
    const std::span all(static_cast<const glm::u8vec4*>(pixels), size_t(size.x) * size_t(size.y));
    return {size, {all, std::shared_ptr<void>(pixels, release)}};
}

Image decodeTiff(std::string_view encoded) {
    std::istringstream stream{std::string(encoded)};
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFStreamOpen("texture", &stream), TIFFClose);
    if (!tiff)
        throw Error("it is damaged");
    glm::uvec2 size(0);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &size.x);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &size.y);
    checkSize(size);
    std::vector<glm::u8vec4> pixels(size_t(size.x) * size.y);
    if (!TIFFReadRGBAImageOriented(tiff.get(), size.x, size.y, reinterpret_cast<uint32_t*>(pixels.data()),
                                   ORIENTATION_TOPLEFT, 1))
        throw Error("it is damaged");
    return {size, std::move(pixels)};
}

} // namespace

Image decodeImage(std::string_view encoded) {
    limits::check(encoded.size(), INT_MAX, "bytes");
    const auto* bytes = reinterpret_cast<const uint8_t*>(encoded.data());
    glm::ivec2 size(0);
    if (encoded.starts_with("II*") || encoded.starts_with(std::string_view("MM\0*", 4)))
        return decodeTiff(encoded);
    if (encoded.starts_with("RIFF") && WebPGetInfo(bytes, encoded.size(), &size.x, &size.y))
        return adopted(WebPDecodeRGBA(bytes, encoded.size(), nullptr, nullptr), size, WebPFree);
    if (!stbi_info_from_memory(bytes, int(encoded.size()), &size.x, &size.y, nullptr))
        throw Error("it is not a picture in a format that Oriel reads");
    checkSize(size);
    void* pixels = stbi_load_from_memory(bytes, int(encoded.size()), &size.x, &size.y, nullptr, 4);
    return adopted(pixels, size, stbi_image_free);
}

bool isNormalMap(const Image& image) {
    glm::dvec3 sum(0);
    for (const glm::u8vec4& pixel : image.pixels)
        sum += glm::dvec3(pixel);
    const glm::dvec3 mean = sum / double(image.pixels.size());
    return mean.b > std::max(mean.r, mean.g) + 30;
}

bool hasTransparency(const Image& image) {
    return std::ranges::any_of(image.pixels, [](glm::u8vec4 pixel) { return pixel.a < 128; });
}

} // namespace oriel
