#include "core/export/job/export_options.h"

#include "core/params/bind.h"

#include <cmath>

namespace oriel {
namespace {

/// One or two whole numbers from 1 to a million.
std::optional<Numbers> wholePair(std::string_view text, char separator) {
    auto numbers = parseNumbers(text, separator);
    const auto isWhole = [](double number) {
        return number >= 1 && number <= PictureSize::longestSide && number == std::floor(number);
    };
    return numbers && !numbers->empty() && numbers->size() <= 2 && std::ranges::all_of(*numbers, isWhole)
               ? numbers
               : std::nullopt;
}

} // namespace

std::optional<PictureSize> PictureSize::parse(std::string_view text) {
    const auto sides = wholePair(replaced(lowerCase(text), "×", "x"), 'x');
    if (!sides)
        return std::nullopt;
    return PictureSize{int(sides->front()), sides->size() == 2 ? std::optional(int(sides->back())) : std::nullopt};
}

std::string PictureSize::text() const {
    return std::to_string(width) + (height ? "x" + std::to_string(*height) : "");
}

std::optional<FrameRange> FrameRange::parse(std::string_view text) {
    if (text = trimmed(text); text.ends_with('-')) {
        const auto first = wholePair(text.substr(0, text.size() - 1), '-');
        return first && first->size() == 1 ? std::optional(FrameRange{int(first->front()), toTheEnd}) : std::nullopt;
    }
    const auto ends = wholePair(text, '-');
    return ends && ends->front() <= ends->back() ? std::optional(FrameRange{int(ends->front()), int(ends->back())})
                                                 : std::nullopt;
}

std::string FrameRange::text() const {
    return std::to_string(first) + "-" + (last == toTheEnd ? "" : std::to_string(last));
}

Texts namesOf(BitDepth) {
    return {"8", "16"};
}

Texts namesOf(ViewGroup) {
    return {"standard", "saved", "cameras", "viewports", "layout", "active"};
}

ViewList ViewList::of(ViewGroup group) {
    return {{nameOf(group)}};
}

std::optional<ViewList> ViewList::parse(std::string_view text) {
    const std::vector<std::string_view> words = text.empty() ? std::vector<std::string_view>() : split(text, ',');
    return ViewList{{words.begin(), words.end()}};
}

ViewList ViewList::mended(std::span<const NamedView> saved) const {
    ViewList whole = *this;
    for (const NamedView& view : saved) {
        const std::vector<std::string_view> pieces = split(view.name, ',');
        const auto run = std::search(whole.entries.begin(), whole.entries.end(), pieces.begin(), pieces.end());
        if (pieces.size() > 1 && run != whole.entries.end())
            whole.entries.insert(whole.entries.erase(run, run + std::ssize(pieces)), view.name);
    }
    return whole;
}

Texts namesOf(Sequence) {
    return {"none", "turntable", "fly-through", "animation", "day"};
}

Fields ExportOptions::pictureFields() {
    return {
        suggesting(field(size, {"size", "Size", "WxH", "Pixels of one eye; a width alone derives the height."}),
                   {"1024", "1920", "3840", "4096", "8192"}),
        field(samples, {"samples", "Anti-aliasing", "count", "Samples per pixel; 1 turns anti-aliasing off.", {1, 64}})
            .seldomChanged(),
        suggesting(
            field(scale, {"scale", "True scale", "RATIO",
                          "An orthographic picture that measures right on paper; its size follows from the model."}),
            PlanScale::suggestions()),
        field(dpi, {"dpi",
                    "Dots per inch",
                    "dpi",
                    "Stored in the file; automatic is 300 with a scale, and 600 for a lenticular print.",
                    {1, 20000}}),
        field(scaleBar, {"scale-bar", "Scale bar", "", "Draws a scale bar on an orthographic picture."}),
        field(grid, {"grid", "Grid", "", "Draws the floor grid."}).seldomChanged()};
}

Fields ExportOptions::pageFields() {
    return {suggesting(field(paper, {"paper", "Paper", "NAME or WxH",
                                     "Makes a true-scale plate, at the largest usual scale that fits unless one is "
                                     "given: a4 to a0, letter, tabloid, or a size such as 170x240mm. A PDF sheet is A4 "
                                     "by default."}),
                       Paper::usualNames())
                .excluding(size),
            field(showsMeasurements,
                  {"measurements", "Measurements", "", "Draws the measurements and pins that each view shows."}),
            field(day.showsTime, {"time-stamp", "Time stamp", "",
                                  "Writes the date and time of the sun in a corner; automatic is on for a sequence "
                                  "through a day."}),
            field(showsLabels, {"labels", "Labels", "",
                                "Writes the view's name in its corner, or the model's where models are compared. "
                                "Automatic is off, but the window turns it on for a comparison."})};
}

Fields ExportOptions::calibrationFields() {
    return {
        suggesting(field(printSize, {"print-size", "Print size", "WxH",
                                     "Of a lenticular print, such as 150x100mm; with --dpi it gives the pixels."}),
                   {"150x100mm", "100x150mm", "a4"})
            .excluding(size),
        field(isTestPattern,
              {"test-pattern", "Test pattern", "",
               "In place of the model: a pitch test for a lenticular print, or else an alignment frame."}),
        field(pitchStep, {"pitch-step", "Pitch step", "lpi", "Between the eleven bands of a pitch test.", {0.001, 10}})
            .onlyIf({[this] { return isTestPattern; }, "--test-pattern", true})};
}

Fields ExportOptions::fileFields() {
    return {
        field(bitDepth, {"bit-depth", "Bits", "",
                         "For each colour of PNG, TIFF, H.265 and ProRes; the last two keep 10 of 16. Automatic is 8, "
                         "but 16 for ProRes."}),
        field(quality, {"quality", "Quality", "percent", "For JPEG and WebP; 100 makes WebP lossless.", {1, 100}}),
        field(embedsView, {"embed-view", "Remember the view", "", "Stores the view in the picture, for --view-from."}),
        field(separateEyes,
              {"separate-eyes", "A file for each eye", "", "Writes left and right pictures in place of a packed one."}),
        field(separateFaces, {"separate-faces", "A file for each face", "",
                              "Writes a cube map as six pictures, or a rig as one for each screen."}),
        field(depthFile, {"depth", "Depth file", "FILE",
                          "Also writes depths in model units, as a float .tif or .exr; 0 where there is nothing."})
            .ofOutputFile({".tif", ".exr"}),
        field(cameraFile, {"camera-json", "Camera file", "FILE",
                           "Also writes each picture's matrices and intrinsics, as a .json file."})
            .ofOutputFile({".json"})};
}

Fields ExportOptions::batchFields() {
    const auto isSequence = [this] { return sequence != Sequence::None; };
    const Condition needsSequence{isSequence, "--sequence turntable, fly-through, animation or day", true};
    return Fields{suggesting(field(views, {"views", "Views", "LIST",
                                           "A picture of each: standard views, saved views and cameras by name, or the "
                                           "words standard, saved, "
                                           "cameras and viewports for all of a kind. The word layout makes one picture "
                                           "of all viewports, and "
                                           "active is the active one."}),
                             {"standard", "viewports", "layout", "saved", "cameras"}),

                  field(sequence,
                        {"sequence", "Sequence", "",
                         "Numbered frames, or an MP4, MOV or GIF: once around, along --views (or all saved views), "
                         "through the model's clip, or through a day of sunlight."}),
                  field(film.flight, {"flight", "Flight", "NAME",
                                      "A fly-through along one of the scene's flights, with its timing, through the "
                                      "active viewport's projection and stereo."})
                      .excluding(views)
                      .clearing([this] { sequence = sequence == Sequence::None ? Sequence::FlyThrough : sequence; })
                      .onlyIf({[this] { return sequence == Sequence::FlyThrough; }, "--sequence fly-through", true}),
                  field(day.hours, {"hours", "Hours", "FROM-TO",
                                    "The part of the day, such as 08:00-18:00; automatic is from sunrise to sunset."})
                      .onlyIf({[this] { return sequence == Sequence::Day; }, "--sequence day", true}),
                  field(frameCount,
                        {"frame-count",
                         "Frames",
                         "count",
                         "The whole motion is spread over them. Automatic is four seconds for a turn or from view to "
                         "view, the length of a flight or a clip, or a frame for every five minutes of a day.",
                         {1, 100'000}})
                      .onlyIf(needsSequence),
                  field(framesPerSecond, {"fps",
                                          "Frame rate",
                                          "fps",
                                          "Frames a second; 23.976, 29.97 and 59.94 mean the exact broadcast rates.",
                                          {0.1, 1000}})
                      .onlyIf({isSequence, "--sequence"}),
                  field(frames, {"frames", "Only frames", "FIRST-LAST",
                                 "Renders part of a sequence, counting from 1; 39- is all from there on."})
                      .seldomChanged()
                      .onlyIf(needsSequence)} +
           film.fields(needsSequence);
}

void ExportOptions::assign(const Assignments& flags) {
    const Fields all = fields();
    for (const auto& [key, value] : flags) {
        const Field* field = findField(all, key);
        if (!field)
            throw FieldError(key, "is not an option of pictures");
        field->setText(value);
    }
}

Texts ExportOptions::check() const {
    ExportOptions own = *this;
    ExportOptions usual;
    const auto differs = [defaults = usual.fields()](const Field& field) {
        return field.get() != findField(defaults, field.key)->get();
    };
    refuseConflicts(own.fields(), differs);
    return idleFields(own.fields(), differs);
}

} // namespace oriel
