#include "core/raster/detail/harmonics.h"

#include <bit>

namespace oriel {
namespace {

/// Of a finite one. Moved into a float's fields, it lacks only the difference of the two exponents' biases.
float floatFromHalf(uint16_t half) {
    return std::bit_cast<float>(uint32_t(half & 0x8000) << 16 | uint32_t(half & 0x7FFF) << 13) * 0x1p112F;
}

/// The real spherical harmonics of degrees 1 to 4, each from order −l to l, with Condon and Shortley's signs.
std::array<float, 24> harmonicsAlong(glm::vec3 direction) {
    const float x = direction.x;
    const float y = direction.y;
    const float z = direction.z;
    const float zz = z * z;
    // The real and imaginary parts of powers of x + iy.
    const float cos2 = x * x - y * y;
    const float sin2 = 2 * x * y;
    const float cos3 = x * cos2 - y * sin2;
    const float sin3 = x * sin2 + y * cos2;
    return {-0.48860251F * y,
            0.48860251F * z,
            -0.48860251F * x,

            0.54627422F * sin2,
            -1.09254843F * z * y,
            0.31539157F * (3 * zz - 1),
            -1.09254843F * z * x,
            0.54627422F * cos2,

            -0.59004359F * sin3,
            1.44530572F * z * sin2,
            -0.45704580F * (5 * zz - 1) * y,
            0.37317633F * (5 * zz - 3) * z,
            -0.45704580F * (5 * zz - 1) * x,
            1.44530572F * z * cos2,
            -0.59004359F * cos3,

            0.62583574F * 2 * sin2 * cos2,
            -1.77013077F * z * sin3,
            0.47308735F * (7 * zz - 1) * sin2,
            -0.66904654F * (7 * zz - 3) * z * y,
            0.10578555F * (zz * (35 * zz - 30) + 3),
            -0.66904654F * (7 * zz - 3) * z * x,
            0.47308735F * (7 * zz - 1) * cos2,
            -1.77013077F * z * cos3,
            0.62583574F * (cos2 * cos2 - sin2 * sin2)};
}

} // namespace

glm::vec3 splatColour(const Splats& splats, size_t index, glm::vec3 direction) {
    glm::vec3 colour = splats.colours[index];
    if (const size_t count = size_t(splats.degree) * size_t(splats.degree + 2); count > 0) {
        const std::array<float, 24> functions = harmonicsAlong(direction);
        const uint16_t* rgb = &splats.harmonics[3 * count * index];
        for (size_t each = 0; each < count; ++each, rgb += 3)
            colour += functions[each] * glm::vec3(floatFromHalf(rgb[0]), floatFromHalf(rgb[1]), floatFromHalf(rgb[2]));
    }
    return glm::max(colour, 0.0F);
}

} // namespace oriel
