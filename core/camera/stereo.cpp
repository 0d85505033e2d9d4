#include "core/camera/stereo.h"

#include "core/params/bind.h"

namespace oriel {
namespace {

glm::mat3 byRows(glm::vec3 red, glm::vec3 green, glm::vec3 blue) {
    return glm::transpose(glm::mat3(red, green, blue));
}

/// Eric Dubois's least-squares matrices; red/cyan is his set of 2009.
AnaglyphMatrices duboisMatrices(Glasses glasses) {
    switch (glasses) {
    case Glasses::GreenMagenta:
        return {byRows({-.062, -.158, -.039}, {.284, .668, .143}, {-.015, -.027, .021}),
                byRows({.529, .705, .024}, {-.016, -.015, -.065}, {.009, .075, .937})};
    case Glasses::AmberBlue:
        return {byRows({1.062, -.205, .299}, {-.026, .908, .068}, {-.038, -.173, .022}),
                byRows({-.016, -.123, -.017}, {.006, .062, -.017}, {.094, .185, .911})};
    default:
        return {byRows({.437, .449, .164}, {-.062, -.062, -.024}, {-.048, -.050, -.017}),
                byRows({-.011, -.032, -.007}, {.377, .761, .009}, {-.026, -.093, 1.234})};
    }
}

} // namespace

Texts namesOf(StereoMode) {
    return {"off",  "anaglyph", "side-by-side", "cross-eye", "top-bottom", "half-side-by-side", "half-top-bottom",
            "rows", "columns",  "checkerboard", "left",      "right",      "quad-buffer"};
}

Texts namesOf(Glasses) {
    return {"red-cyan", "green-magenta", "amber-blue"};
}

Texts namesOf(AnaglyphMethod) {
    return {"dubois", "colour", "half-colour", "grey"};
}

Fields Stereo::fields() {
    const Condition inStereo{[this] { return isOn(); }, "--stereo"};
    const Condition inAnaglyph{[this] { return mode == StereoMode::Anaglyph; }, "--stereo anaglyph"};
    return {
        field(mode, {"stereo", "Mode", "", "How the two eyes are shown; quad-buffer is for the window only."}),
        field(separation, {"eye-separation", "Eye separation", "length", "Automatic follows the scene's scale.", {0}})
            .ofLengths()
            .onlyIf(inStereo),
        field(convergence, {"convergence", "Convergence", "length",
                            "The distance that appears at the screen. Automatic follows the scene for flat "
                            "projections, and keeps rays parallel for curved ones.",
                            Limits::above(0, infinity)})
            .ofLengths()
            .onlyIf(inStereo),
        field(behindGlass,
              {"behind-glass", "Behind the glass", "",
               "Puts the automatic convergence at the nearest surface, so nothing comes out of the screen."})
            .onlyIf(inStereo),
        field(swapEyes, {"swap-eyes", "Swap eyes", "", "Exchanges the left and right pictures."}).onlyIf(inStereo),
        field(glasses, {"glasses", "Glasses", "", "The filters of anaglyph glasses, left eye first."})
            .onlyIf(inAnaglyph),
        field(method, {"anaglyph", "Anaglyph method", "", "How an anaglyph treats colour."})
            .seldomChanged()
            .onlyIf(inAnaglyph),
        field(lensOffset, {"lens-offset",
                           "Headset lens offset",
                           "share",
                           "Moves each eye's centre towards the nose by this share of half its width.",
                           {-1, 1}})
            .seldomChanged()
            .onlyIf(inStereo),
        field(screenWidth, {"screen-width", "Screen width", "m",
                            "How wide one eye's picture will be shown, to warn when eyes would have to diverge.",
                            Limits::above(0, 1000)})
            .onlyIf(inStereo)};
}

AnaglyphMatrices anaglyphMatrices(Glasses glasses, AnaglyphMethod method) {
    if (method == AnaglyphMethod::Dubois)
        return duboisMatrices(glasses);
    const std::array<glm::vec3, 3> leftFilters = {{{1, 0, 0}, {0, 1, 0}, {1, 1, 0}}};
    const auto through = [](glm::vec3 filter, bool grey) {
        const glm::vec3 luminance(0.2126F, 0.7152F, 0.0722F);
        return grey ? glm::outerProduct(filter, luminance) : glm::mat3(filter.r, 0, 0, 0, filter.g, 0, 0, 0, filter.b);
    };
    const glm::vec3 left = leftFilters.at(size_t(glasses));
    // Half colour greys the eye that gets a single channel.
    const bool leftIsSingle = glasses != Glasses::AmberBlue;
    const bool grey = method == AnaglyphMethod::Grey;
    const bool half = method == AnaglyphMethod::HalfColour;
    return {through(left, grey || (half && leftIsSingle)), through(1.0F - left, grey || (half && !leftIsSingle))};
}

} // namespace oriel
