#include "core/view/look.h"

#include "core/params/bind.h"
#include "core/view/clouds/colouring.h"

namespace oriel {

namespace {

/// The member stays a plain number for the library's users, so whether it is automatic is kept beside it.
Field exposureField(Look& look) {
    Field stops =
        field(look.exposure, {"exposure",
                              "Exposure",
                              "stops",
                              "Each stop doubles the light. Automatic meters a traced picture, and is otherwise 0.",
                              {-30, 30}});
    stops.canBeAutomatic = true;
    stops.get = [&look] { return look.hasAutomaticExposure() ? Value() : Value(look.exposure); };
    stops.store = [&look](const Value& value) {
        look.exposure = isGiven(value) ? std::get<double>(value) : 0;
        look.holdsExposure = isGiven(value) && look.exposure == 0;
    };
    return stops;
}

} // namespace

std::optional<Background> Background::parse(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (word == "environment" || word == "transparent")
        return Background{word == "environment" ? Kind::Environment : Kind::Transparent, {}};
    const auto parsed = Colour::parse(text);
    return parsed ? std::optional(Background{Kind::Colour, *parsed}) : std::nullopt;
}

std::string Background::text() const {
    if (kind == Kind::Colour)
        return colour.text() == "#ffffff" ? "white" : colour.text();
    return isTransparent() ? "transparent" : "environment";
}

Texts namesOf(ToneMapping) {
    return {"neutral", "off"};
}

Texts namesOf(TraceQuality) {
    return {"draft", "normal", "fine"};
}

const Texts& Look::builtInEnvironments() {
    static const Texts names = {"studio", "daylight", "white", "sky"};
    return names;
}

bool Look::hasEnvironmentFile() const {
    return environment && std::ranges::count(builtInEnvironments(), *environment) == 0;
}

Fields Look::lightFields() {
    const Condition inSun{[this] { return sun != false; }, "--sun"};
    const Condition movesLight{[this] { return sun != false || hasPhysicalSky(); }, "--sun"};
    const Condition canTurn{[this] { return environment ? !hasPhysicalSky() : !daylight.placesSun(); },
                            "an --environment other than sky"};
    return {
        suggesting(field(background, {"background", "Background", "COLOUR", "A colour, transparent, or environment."}),
                   {"environment", "transparent", "white", "black"}),
        suggesting(
            field(environment,
                  {"environment", "Environment", "FILE",
                   "What lights the model: studio, daylight, white, sky, or an equirectangular .hdr or .exr file."})
                .ofInputFile({".hdr", ".exr"}),
            builtInEnvironments()),
        field(environmentTurn,
              {"environment-turn", "Turn", "degrees", "Turns the environment about the up axis.", {-360, 360}})
            .onlyIf(canTurn),
        field(lightFollowsCamera,
              {"light-follows-camera", "Follows camera", "",
               "Turns the environment with the camera, so that every side is lit alike. Sheets do so by themselves."})
            .seldomChanged()
            .onlyIf(canTurn),
        exposureField(*this),
        field(toneMapping, {"tone-mapping", "Tone mapping", "",
                            "Neutral rolls off highlights and leaves other colours as they are."})
            .seldomChanged(),
        field(sun,
              {"sun", "Sun", "",
               "A sun that casts shadows; automatic is on in daylight, under the sky, and with a place or a date."}),
        field(sunAngles, {"sun-angles",
                          "Sun angles",
                          "AZIMUTH,HEIGHT",
                          "Degrees from the front towards the right, and above the horizon.",
                          {-360, 360}})
            .eachIn("degrees")
            .onDial(-90)
            .onlyIf(movesLight),
        field(sunSoftness, {"sun-softness",
                            "Sun softness",
                            "degrees",
                            "The sun's apparent width, which blurs its shadows. Left at 3, it is the true 0.53 under "
                            "the sky and with a place or a date.",
                            {0, 20}})
            .seldomChanged()
            .onlyIf(inSun),
        field(modelLights, {"model-lights", "Model's lights", "", "Uses the lights stored in the model."})
            .seldomChanged(),
        field(ground, {"ground", "Ground shadow", "", "An unseen floor under the model that catches its shadow."}),
        field(occlusion, {"occlusion", "Occlusion", "",
                          "Darkens corners and creases; automatic is on unless the model is very large."})
            .seldomChanged()};
}

Fields Look::daylightFields() {
    const Condition onGround{[this] { return ground || !environment || hasPhysicalSky(); },
                             "--ground or --environment sky", true};
    return {field(daylight.place, {"place", "Place", "LATITUDE,LONGITUDE",
                                   "Degrees north and east. It turns the sun on and places it; automatic is the "
                                   "model's own place."})
                .overriding(sunAngles),
            field(daylight.date, {"date", "Date", "DATE",
                                  "Such as 2026-06-21T15:00+02:00. It turns the sun on and places it; automatic is "
                                  "noon at the March equinox."})
                .overriding(sunAngles),
            field(daylight.north, {"north",
                                   "North",
                                   "degrees",
                                   "Clockwise from the top of the top view; automatic is the model's own, or 0.",
                                   {-360, 360}}),
            field(cutCastsShadows, {"cut-casts-shadows", "Cut parts shade", "",
                                    "What sections cut away still casts shadows; automatic is on with a place or "
                                    "a date."})
                .onlyIf({[this] { return sun != false || cutCastsShadows != true; }, "--sun", true}),
            field(daylight.groundLevel, {"ground-level", "Ground level", "length",
                                         "The height of the ground; automatic is a building's own, or else the "
                                         "model's underside."})
                .ofLengths()
                .seldomChanged()
                .onlyIf(onGround)};
}

Fields Look::traceFields() {
    return {
        field(traceQuality, {"trace-quality", "Trace quality", "",
                             "For traced light: draft takes a quarter of the time, and fine four times as long."}),
        field(balancesWhite, {"white-balance", "White balance", "",
                              "Takes the colour cast out of a traced room; automatic is on with automatic exposure."})};
}

Fields Look::cloudFields() {
    const Condition onRamp{[this] {
                               const std::string word = lowerCase(colourBy.value_or(""));
                               return word != Colouring::ownColours && word != ScalarField::classification;
                           },
                           "--colour-by height, intensity or another field of numbers"};
    return {
        suggesting(field(colourBy, {"colour-by", "Colour by", "FIELD",
                                    "rgb for the model's own colours, height, intensity, class, or another of its "
                                    "scalar fields. Automatic shows a scan without colours by intensity or height."}),
                   {"rgb", "height", "intensity", "class"}),
        field(colourRange, {"colour-range", "Colour range", "LOW,HIGH",
                            "The values at the ends of the ramp; automatic leaves out the lowest and highest 1%."})
            .onlyIf(onRamp),
        field(showsLegend, {"legend", "Legend", "", "Says what the colours of a height, class or field stand for."}),
        field(eyeDome, {"eye-dome", "Eye-dome light", "",
                        "Shades a cloud by its depth; automatic is on unless it shows its own colours or normals."}),
        field(closesPoints, {"close-points", "Close points", "",
                             "Lets points grow until they meet their neighbours; automatic is on from 10,000 "
                             "points, unless their size is given."})};
}

Fields Look::drawingFields() {
    return {field(pointSize, {"point-size", "Point size", "pixels", "Automatic grows with the picture.", {1, 64}}),
            field(lineWidth, {"line-width", "Line width", "pixels", "Automatic grows with the picture.", {0.5, 64}}),
            field(cutColour, {"cut-colour", "Cut colour", "COLOUR", "Fills and outlines what sections cut."}),
            field(mirrorSize, {"mirror-size", "Mirror size", "pixels", "The side of a mirror's cube map.", {16, 4096}})
                .seldomChanged(),
            field(mirrorInterval, {"mirror-interval",
                                   "Mirror interval",
                                   "frames",
                                   "While things move, the window redraws mirrors this seldom.",
                                   {1, 1000}})
                .seldomChanged(),
            field(glassIndex, {"glass-index", "Glass index", "index", "The refractive index of glass nodes.", {1, 4}})
                .seldomChanged()};
}

} // namespace oriel
