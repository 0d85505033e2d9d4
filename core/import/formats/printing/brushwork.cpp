#include "core/import/formats/printing/brushwork.h"

#include <charconv>

namespace oriel::printing {
namespace {

/// Takes a hexadecimal digit off the end.
std::optional<unsigned> takeDigit(std::string_view& code) {
    unsigned digit = 0;
    if (code.empty() || std::from_chars(&code.back(), &code.back() + 1, digit, 16).ec != std::errc())
        return std::nullopt;
    code.remove_suffix(1);
    return digit;
}

/// Halves the side opposite corner `a`, the two sides at `a`, or all three.
std::vector<glm::uvec3> halved(unsigned sides, uint32_t a, uint32_t b, uint32_t c, Shell& shell) {
    if (sides == 1) {
        const uint32_t bc = shell.addMidpoint(b, c);
        return {{a, b, bc}, {bc, c, a}};
    }
    const uint32_t ab = shell.addMidpoint(a, b);
    const uint32_t ca = shell.addMidpoint(c, a);
    if (sides == 2)
        return {{a, ab, ca}, {ab, b, ca}, {b, c, ca}};
    const uint32_t bc = shell.addMidpoint(b, c);
    return {{a, ab, ca}, {ab, b, bc}, {bc, c, ca}, {ab, bc, ca}};
}

} // namespace

// The code is a tree, depth first from its last digit, with each triangle's last piece first. A digit's lower two bits
// count the sides that are halved. Its upper two give the corner to start from; or in a leaf the filament, where 3
// means that the next digit is added, and after each 15 another.
std::vector<PaintedTriangle> paintedPieces(std::string_view code, glm::uvec3 triangle, Shell& shell) {
    std::vector<PaintedTriangle> pieces;
    std::vector<glm::uvec3> pending = {triangle};
    while (!pending.empty()) {
        const glm::uvec3 corners = pending.back();
        pending.pop_back();
        std::optional<unsigned> digit = takeDigit(code);
        if (!digit)
            return {};
        unsigned upper = *digit / 4;
        if (const unsigned sides = *digit % 4; sides > 0) {
            const auto corner = [&](unsigned step) { return corners[int((upper + step) % 3)]; };
            const std::vector<glm::uvec3> parts = halved(sides, corner(0), corner(1), corner(2), shell);
            pending.insert(pending.end(), parts.begin(), parts.end());
            continue;
        }
        for (bool goesOn = upper == 3; goesOn; goesOn = *digit == 15) {
            digit = takeDigit(code);
            if (!digit)
                return {};
            upper += *digit;
        }
        pieces.push_back({corners, upper});
    }
    return code.empty() ? pieces : std::vector<PaintedTriangle>();
}

} // namespace oriel::printing
