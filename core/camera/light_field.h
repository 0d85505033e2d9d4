#pragma once

#include <glm/glm.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace oriel {

/// A Looking Glass display, with the quilt that its maker recommends.
struct QuiltDisplay {
    std::string_view name;
    glm::ivec2 pixels;
    glm::ivec2 grid; ///< Columns and rows.
    double aspect;   ///< Of one view, whose pixels need not be square.
    double cone;     ///< Degrees.
};

std::span<const QuiltDisplay> quiltDisplays();

/// How the views of a light field lie in one picture: the leftmost at the bottom left, and then row by row.
struct QuiltLayout {
    static constexpr std::string_view syntax =
        "COLUMNSxROWS with 2 to 256 views, or a display: portrait, go, 16, 32, 65, 16-landscape, 32-landscape, "
        "16-portrait or 32-portrait";

    glm::ivec2 grid{8, 6};
    const QuiltDisplay* display = nullptr;

    static std::optional<QuiltLayout> parse(std::string_view text);
    std::string text() const;
    bool operator==(const QuiltLayout&) const = default;
};

/// For the stereo modes that have many eyes, which slide sideways and all frame one rectangle.
struct LightField {
    QuiltLayout quilt = {};
    std::optional<double> cone = {}; ///< Degrees.
    double lensesPerInch = 60;
    std::optional<int> viewsPerLens = {};
    double dotsPerInch = 600; ///< The printer's. It follows from the export, and is no option of the view.

    double pixelsPerLens() const { return dotsPerInch / lensesPerInch; }
    bool operator==(const LightField&) const = default;
};

} // namespace oriel
