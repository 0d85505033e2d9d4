#include "core/base/error.h"
#include "core/base/text.h"
#include "core/import/formats/readers.h"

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

/// Below zero and above what half floats hold, light is cut off.
glm::vec3 usable(glm::vec3 light) {
    return glm::min(glm::vec3(60'000), glm::max(glm::vec3(0), light));
}

RadianceMap readExr(const std::filesystem::path& file) try {
    Imf::RgbaInputFile input(file.c_str());
    const Imath::Box2i window = input.dataWindow();
    const glm::ivec2 size(window.size().x + 1, window.size().y + 1);
    checkSize(size);
    std::vector<glm::vec3> texels;
    texels.reserve(size_t(size.x) * size_t(size.y));
    std::vector<Imf::Rgba> row(size_t(size.x));
    input.setFrameBuffer(row.data() - window.min.x, 1, 0);
    for (int y = window.min.y; y <= window.max.y; ++y) {
        input.readPixels(y);
        for (const Imf::Rgba& pixel : row)
            texels.push_back(usable({float(pixel.r), float(pixel.g), float(pixel.b)}));
    }
    return {size, std::move(texels)};
} catch (const Iex::BaseExc& error) {
    throw Error(error.what());
}

RadianceMap readHdr(const std::filesystem::path& file) {
    RadianceMap map;
    if (!stbi_is_hdr(file.c_str()) || !stbi_info(file.c_str(), &map.size.x, &map.size.y, nullptr))
        throw Error("it is not a Radiance .hdr or an .exr picture");
    checkSize(map.size);
    const std::shared_ptr<float> numbers(stbi_loadf(file.c_str(), &map.size.x, &map.size.y, nullptr, 3),
                                         stbi_image_free);
    if (!numbers)
        throw Error("it is damaged");
    const std::span texels(reinterpret_cast<glm::vec3*>(numbers.get()), size_t(map.size.x) * size_t(map.size.y));
    std::ranges::transform(texels, texels.begin(), usable);
    map.texels = {texels, numbers};
    return map;
}

} // namespace

RadianceMap readRadianceMap(const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(file))
        throw Error("there is no such environment file; the built-in environments are studio, daylight and white");
    return lowerCase(file.extension().string()) == ".exr" ? readExr(file) : readHdr(file);
}

} // namespace oriel
