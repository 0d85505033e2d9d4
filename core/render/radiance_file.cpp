#include "core/base/error.h"
#include "core/base/text.h"
#include "core/render/environment.h"

#include <ImfRgbaFile.h>
#include <stb_image.h>

#include <algorithm>

namespace oriel {
namespace {

void checkSize(glm::ivec2 size) {
    constexpr int longestSide = 16384;
    if (std::max(size.x, size.y) > longestSide)
        throw Error("it is larger than the limit of " + std::to_string(longestSide) + " pixels a side");
}

RadianceMap readExr(const std::filesystem::path& file) {
    Imf::RgbaInputFile input(file.c_str());
    const Imath::Box2i window = input.dataWindow();
    RadianceMap map{{window.size().x + 1, window.size().y + 1}, {}};
    checkSize(map.size);
    std::vector<Imf::Rgba> row(size_t(map.size.x));
    input.setFrameBuffer(row.data() - window.min.x, 1, 0);
    for (int y = window.min.y; y <= window.max.y; ++y) {
        input.readPixels(y);
        for (const Imf::Rgba& pixel : row)
            map.texels.emplace_back(float(pixel.r), float(pixel.g), float(pixel.b));
    }
    return map;
}

RadianceMap readHdr(const std::filesystem::path& file) {
    RadianceMap map;
    if (!stbi_is_hdr(file.c_str()) || !stbi_info(file.c_str(), &map.size.x, &map.size.y, nullptr))
        throw Error("it is not a Radiance .hdr or an .exr picture");
    checkSize(map.size);
    const std::unique_ptr<float, void (*)(void*)> numbers(
        stbi_loadf(file.c_str(), &map.size.x, &map.size.y, nullptr, 3), stbi_image_free);
    if (!numbers)
        throw Error("it is damaged");
    const auto* first = reinterpret_cast<const glm::vec3*>(numbers.get());
    map.texels.assign(first, first + ptrdiff_t(map.size.x) * map.size.y);
    return map;
}

} // namespace

RadianceMap readRadianceMap(const std::filesystem::path& file) {
    try {
        if (!std::filesystem::is_regular_file(file))
            throw Error("there is no such environment file; the built-in environments are studio, daylight and white");
        RadianceMap map = lowerCase(file.extension().string()) == ".exr" ? readExr(file) : readHdr(file);
        if (map.texels.empty())
            throw Error("it has no pixels");
        constexpr float brightest = 60'000; // Half floats end soon after.
        for (glm::vec3& texel : map.texels)
            texel = glm::min(glm::vec3(brightest), glm::max(glm::vec3(0), texel));
        return map;
    } catch (const std::exception& error) {
        throw FileError(file, error.what());
    }
}

} // namespace oriel
