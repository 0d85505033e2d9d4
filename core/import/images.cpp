#include "core/import/images.h"

#include "core/import/pictures/decoders.h"
#include "core/import/stand_ins.h"

#include <algorithm>
#include <array>

namespace oriel {
namespace {

using namespace std::string_view_literals;

struct PictureKind {
    size_t offset;
    std::string_view signature;
    DecodedImage (*decode)(const pictures::Request&);
    const char* name = nullptr; ///< For those with no decoder.
};

constexpr std::array<PictureKind, 23> pictureKinds = {{
    {0, "\x89PNG", pictures::decodePng},
    {0, "II*\0"sv, pictures::decodeTiff},
    {0, "MM\0*"sv, pictures::decodeTiff},
    {0, "II+\0"sv, pictures::decodeTiff},
    {0, "MM\0+"sv, pictures::decodeTiff},
    {0, "v/1\x01", pictures::decodeExr},
    {0, "DDS ", pictures::decodeDds},
    {0, "\xABKTX 20", pictures::decodeKtx2},
    {8, "WEBP", pictures::decodeWebp},
    {0, "#?R", pictures::decodeRadiance},
    {0, "\xABKTX 11", nullptr, "KTX 1"},
    {0, "sB\x13", nullptr, "Basis Universal"},
    {4, "ftypavi", nullptr, "AVIF"},
    {4, "ftyphei", nullptr, "HEIF"},
    {4, "ftypmif1", nullptr, "HEIF"},
    {4, "jP  ", nullptr, "JPEG 2000"},
    {0, "\xFF\x4F\xFF\x51", nullptr, "JPEG 2000"},
    {4, "JXL ", nullptr, "JPEG XL"},
    {0, "\xFF\x0A", nullptr, "JPEG XL"},
    {0, "8BPS\0\x02"sv, nullptr, "Photoshop's large format (PSB)"},
    {0, "gimp xcf", nullptr, "GIMP's own format"},
    {0, "\x01\xDA", nullptr, "SGI's format"},
    {0, "VTF\0"sv, nullptr, "Valve's VTF"},
}};

glm::dvec3 meanOf(const Image& image) {
    glm::dvec3 sum(0);
    for (const glm::u8vec4& pixel : image.pixels)
        sum += glm::dvec3(pixel);
    return sum / double(image.pixels.size());
}

} // namespace

DecodedImage decodeImage(std::string_view encoded, LinearAs meaning, const Progress& progress) {
    if (encoded.empty())
        throw Error("the file is empty");
    if (const auto standIn = standInKind(encoded))
        throw Error("it is " + *standIn + ", not the picture itself");
    const pictures::Request request{encoded, meaning, progress};
    for (const PictureKind& kind : pictureKinds)
        if (encoded.substr(std::min(kind.offset, encoded.size())).starts_with(kind.signature))
            return kind.decode ? kind.decode(request) : throw pictures::notRead(kind.name);
    return pictures::decodeWithStb(request);
}

Image decodeImage(std::string_view encoded) {
    return decodeImage(encoded, LinearAs::Colour).image;
}

bool isNormalMap(const Image& image) {
    const glm::dvec3 mean = meanOf(image);
    return mean.b > std::max(mean.r, mean.g) + 30;
}

bool holdsSignedNormals(const Image& image) {
    const glm::dvec3 mean = meanOf(image);
    return std::max(mean.r, mean.g) < mean.b / 4;
}

bool hasTransparency(const Image& image) {
    return std::ranges::any_of(image.pixels, [](glm::u8vec4 pixel) { return pixel.a < 128; });
}

} // namespace oriel
