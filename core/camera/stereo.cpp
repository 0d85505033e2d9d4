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
    return {"off",       "anaglyph", "side-by-side", "cross-eye", "top-bottom", "half-side-by-side", "half-top-bottom",
            "rows",      "columns",  "checkerboard", "left",      "right",      "quad-buffer",       "quilt",
            "lenticular"};
}

Texts namesOf(StereoDisplay) {
    return {"monitor", "television", "cinema", "headset"};
}

Texts namesOf(Glasses) {
    return {"red-cyan", "green-magenta", "amber-blue"};
}

Texts namesOf(AnaglyphMethod) {
    return {"dubois", "colour", "half-colour", "grey"};
}

double Stereo::viewCone() const {
    const QuiltDisplay* shownOn = mode == StereoMode::Quilt ? lightField.quilt.display : nullptr;
    return lightField.cone.value_or(shownOn ? shownOn->cone : (mode == StereoMode::Quilt ? 40 : 30));
}

int Stereo::viewCount() const {
    if (mode == StereoMode::Quilt)
        return lightField.quilt.grid.x * lightField.quilt.grid.y;
    return lightField.viewsPerLens.value_or(std::clamp(int(std::lround(lightField.pixelsPerLens())), 2, 100));
}

Fields Stereo::fields() {
    const Condition inPair{[this] { return isOn() && !isLightField(); }, "--stereo for two eyes"};
    const Condition inLenticular{[this] { return mode == StereoMode::Lenticular; }, "--stereo lenticular", true};
    Texts displays;
    for (const QuiltDisplay& known : quiltDisplays())
        displays.emplace_back(known.name);
    const Condition inStereo{[this] { return isOn(); }, "--stereo"};
    const Condition inAnaglyph{[this] { return mode == StereoMode::Anaglyph; }, "--stereo anaglyph"};
    return {
        field(mode, {"stereo", "Mode", "", "How the two eyes are shown; quad-buffer is for the window only."}),
        field(display, {"stereo-display", "Shown on", "",
                        "Sets the eyes for that screen's usual width and parallax budget. A headset gets life-size "
                        "eyes and parallel rays."})
            .onlyIf(inPair),
        field(parallaxBudget, {"parallax",
                               "Parallax budget",
                               "FRONT,BEHIND",
                               "Per cent of the width by which things may lie before and behind the screen. It sets "
                               "the automatic separation and convergence.",
                               {0, 20}})
            .eachIn("%")
            .onlyIf({[this] { return isOn() && !isLightField() && display != StereoDisplay::Headset; },
                     "--stereo for two eyes, on a screen"}),
        field(separation, {"eye-separation", "Eye separation", "length", "Automatic follows the scene's scale.", {0}})
            .ofLengths()
            .onlyIf(inPair),
        suggesting(field(lightField.quilt, {"quilt", "Display or grid", "COLUMNSxROWS",
                                            "A grid of views for a light-field display, or the name of a Looking "
                                            "Glass. --size is then the whole quilt."}),
                   displays)
            .onlyIf({[this] { return mode == StereoMode::Quilt; }, "--stereo quilt", true}),
        field(lightField.lensesPerInch, {"lenticular",
                                         "Lenses per inch",
                                         "lpi",
                                         "The measured pitch of a lenticular sheet, such as 60.02.",
                                         {1, 1000}})
            .onlyIf(inLenticular),
        field(
            lightField.viewsPerLens,
            {"lenticular-views", "Views per lens", "count", "Automatic is one for each pixel under a lens.", {2, 100}})
            .seldomChanged()
            .onlyIf(inLenticular),
        field(lightField.cone, {"view-cone", "View cone", "degrees",
                                "The angle over which a light field's views are spread; automatic is the display's, or "
                                "40 for a quilt and 30 for a print.",
                                Limits::above(0, 120)})
            .onlyIf({[this] { return isLightField(); }, "--quilt or --lenticular", true}),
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
            .onlyIf(inPair),
        field(screenWidth, {"screen-width", "Screen width", "m",
                            "How wide one eye's picture will be shown. A budget then keeps eyes from diverging; "
                            "without one, Oriel only warns.",
                            Limits::above(0, 1000)})
            .onlyIf(inPair)};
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
