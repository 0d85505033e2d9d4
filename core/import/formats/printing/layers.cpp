#include "core/import/formats/printing/layers.h"

#include "core/base/colour.h"
#include "core/scene/model/mesh.h"

#include <tbb/parallel_for.h>

namespace oriel::printing {

// A material takes no part in the blending: the other layers are blended among themselves, and then laid over it.
glm::vec3 blended(const std::vector<Layer>& layers) {
    const size_t first = layers[0].isMaterial && layers.size() > 1 ? 1 : 0;
    glm::vec4 sum(glm::vec3(layers[first].colour), first == 0 ? 1 : layers[first].colour.a);
    for (size_t index = first + 1; index < layers.size(); ++index) {
        const glm::vec4 colour = layers[index].colour;
        sum = layers[index].multiplies ? sum * colour : glm::mix(sum, glm::vec4(glm::vec3(colour), 1), colour.a);
    }
    return first == 0 ? glm::vec3(sum) : glm::mix(glm::vec3(layers[0].colour), glm::vec3(sum), sum.a);
}

Image baked(const std::vector<Layer>& layers, glm::ivec2 size, glm::ivec2 border) {
    std::array<float, 256> linear{};
    for (size_t value = 0; value < linear.size(); ++value)
        linear[value] = linearFromSrgb(float(value) / 255);
    const auto sample = [&](const Image& texture, glm::ivec2 at) {
        const glm::ivec2 within = glm::clamp(at, glm::ivec2(0), size - 1);
        const glm::ivec2 place = (glm::dvec2(within) + 0.5) * glm::dvec2(texture.size) / glm::dvec2(size);
        const glm::u8vec4 texel = texture.pixels[size_t(place.y) * size_t(texture.size.x) + size_t(place.x)];
        return glm::vec4(linear[texel.r], linear[texel.g], linear[texel.b], at == within ? float(texel.a) / 255 : 0);
    };
    const glm::ivec2 whole = size + 2 * border;
    std::vector<glm::u8vec4> pixels(size_t(whole.x) * size_t(whole.y));
    tbb::parallel_for(0, whole.y, [&](int y) {
        std::vector<Layer> stack = layers;
        for (int x = 0; x < whole.x; ++x) {
            for (Layer& layer : stack)
                if (layer.texture)
                    layer.colour = sample(*layer.texture, glm::ivec2(x, y) - border);
            pixels[size_t(y) * size_t(whole.x) + size_t(x)] = packedColour({blended(stack), 1});
        }
    });
    return {whole, std::move(pixels)};
}

} // namespace oriel::printing
