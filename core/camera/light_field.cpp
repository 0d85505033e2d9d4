#include "core/camera/light_field.h"

#include "core/base/text.h"

namespace oriel {

std::span<const QuiltDisplay> quiltDisplays() {
    constexpr double wide = 16.0 / 9;
    static constexpr std::array<QuiltDisplay, 9> displays = {{{"portrait", {3360, 3360}, {8, 6}, 0.75, 40},
                                                              {"go", {4092, 4092}, {11, 6}, 1 / wide, 54},
                                                              {"16", {4096, 4096}, {5, 9}, wide, 40},
                                                              {"32", {8192, 8192}, {5, 9}, wide, 40},
                                                              {"65", {8192, 8192}, {8, 9}, wide, 40},
                                                              {"16-landscape", {5999, 5999}, {7, 7}, wide, 50},
                                                              {"32-landscape", {8190, 8190}, {7, 7}, wide, 50},
                                                              {"16-portrait", {5995, 6000}, {11, 6}, 1 / wide, 50},
                                                              {"32-portrait", {8184, 8184}, {11, 6}, 1 / wide, 54}}};
    return displays;
}

std::optional<QuiltLayout> QuiltLayout::parse(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    for (const QuiltDisplay& display : quiltDisplays())
        if (display.name == word)
            return QuiltLayout{display.grid, &display};
    const auto sides = parseNumbers(replaced(word, "×", "x"), 'x');
    if (!sides || sides->size() != 2)
        return std::nullopt;
    const glm::dvec2 grid(sides->front(), sides->back());
    if (grid != glm::floor(grid) || std::min(grid.x, grid.y) < 1 || grid.x * grid.y < 2 || grid.x * grid.y > 256)
        return std::nullopt;
    return QuiltLayout{glm::ivec2(grid)};
}

std::string QuiltLayout::text() const {
    return display ? std::string(display->name) : std::to_string(grid.x) + "x" + std::to_string(grid.y);
}

} // namespace oriel
