#include "core/export/writers/row_writer.h"

#include <glm/gtc/packing.hpp>

#include <cstring>

namespace oriel {

glm::vec4 PictureSpec::readPixel(const uint8_t* bytes) const {
    if (output == Output::Display)
        return glm::vec4(bytes[0], bytes[1], bytes[2], hasAlpha ? bytes[3] : 255) / 255.0F;
    glm::u16vec4 words(65535);
    std::memcpy(&words[0], bytes, pixelBytes());
    return output == Output::Linear ? glm::unpackHalf(words) : glm::vec4(words) / 65535.0F;
}

void PictureSpec::writePixel(uint8_t* bytes, glm::vec4 colour) const {
    const glm::vec4 within = glm::clamp(colour, 0.0F, 1.0F);
    if (output == Output::Display) {
        const glm::u8vec4 codes(within * 255.0F + 0.5F);
        std::memcpy(bytes, &codes, channelCount());
    } else {
        const glm::u16vec4 words =
            output == Output::Linear ? glm::packHalf(colour) : glm::u16vec4(within * 65535.0F + 0.5F);
        std::memcpy(bytes, &words, pixelBytes());
    }
}

} // namespace oriel
