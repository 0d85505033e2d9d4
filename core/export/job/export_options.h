#pragma once

#include "core/base/error.h"
#include "core/export/job/day_options.h"
#include "core/export/job/film_options.h"
#include "core/export/job/map_options.h"
#include "core/export/job/sheet_options.h"
#include "core/view/saved_view.h"
#include "core/view/shot.h"

#include <glm/glm.hpp>

#include <optional>

namespace oriel {

/// Of one eye, in pixels.
struct PictureSize {
    static constexpr std::string_view syntax = "WIDTHxHEIGHT or WIDTH in whole pixels, from 1 to 1000000";
    static constexpr int longestSide = 1'000'000;

    int width = 0;
    std::optional<int> height;

    static std::optional<PictureSize> parse(std::string_view text);
    std::string text() const;
    bool operator==(const PictureSize&) const = default;
};

/// Counting from 1, with both ends.
struct FrameRange {
    static constexpr std::string_view syntax =
        "FIRST-LAST, FIRST- for all from there on, or one frame, counting from 1";
    static constexpr int toTheEnd = std::numeric_limits<int>::max();

    int first = 1;
    int last = 1;

    static std::optional<FrameRange> parse(std::string_view text);
    std::string text() const;
    bool operator==(const FrameRange&) const = default;
};

enum class ViewGroup { Standard, Saved, Cameras, Viewports, Layout, Active };

Texts namesOf(ViewGroup);

/// Views by name, and groups of them by their word. A saved view that is called by such a word takes its place.
struct ViewList {
    static constexpr std::string_view syntax = "names with commas between them";

    Texts entries;

    static ViewList of(ViewGroup group);
    static std::optional<ViewList> parse(std::string_view text);
    std::string text() const { return joined(entries, ","); }
    /// With those names whole again that were split at commas of their own.
    ViewList mended(std::span<const NamedView> saved) const;
    bool empty() const { return entries.empty(); }
    bool is(ViewGroup group) const { return *this == of(group); }
    bool operator==(const ViewList&) const = default;
};

enum class Sequence { None, Turntable, FlyThrough, Animation, Day };

Texts namesOf(Sequence);

enum class BitDepth { Eight, Sixteen };

Texts namesOf(BitDepth);

/// How views become files.
struct ExportOptions {
    std::optional<PictureSize> size;
    int samples = 4;
    std::optional<PlanScale> scale;
    std::optional<double> dpi;
    bool scaleBar = false;
    bool grid = false;

    std::optional<Paper> paper;
    bool showsMeasurements = false;

    int quality = 92;
    bool embedsView = true;
    bool separateEyes = false;
    bool separateFaces = false;
    std::string depthFile;
    std::string cameraFile;

    ViewList views;

    Sequence sequence = Sequence::None;
    std::optional<int> frameCount;
    double framesPerSecond = 30;
    std::optional<FrameRange> frames;
    std::optional<bool> showsLabels = {};
    DayOptions day = {};
    SheetOptions sheet = {};
    MapOptions map = {};
    FilmOptions film = {};
    std::optional<BitDepth> bitDepth = {};
    std::optional<Paper> printSize = {}; ///< Of a lenticular print.
    bool isTestPattern = false;
    double pitchStep = 0.05; ///< Lenses per inch between the bands of a pitch test.

    /// Those that change the pixels, and so travel with a picture.
    Fields pictureFields();
    /// Those that change the pixels too, but do not travel.
    Fields pageFields();
    /// For lenticular prints, and for setting up a dome.
    Fields calibrationFields();
    Fields fileFields();
    Fields batchFields();
    Fields fields() {
        return pictureFields() + pageFields() + calibrationFields() + fileFields() + batchFields() + sheet.fields() +
               map.fields();
    }

    /// Throws FieldError.
    void assign(const Assignments& flags);
    /// Returns a warning for each option that has no effect. Throws FieldError for those that do not go together.
    Texts check() const;
    bool operator==(const ExportOptions&) const = default;
    bool stampsTime() const { return day.showsTime.value_or(sequence == Sequence::Day); }
    FrameRate frameRate() const { return FrameRate::nearest(framesPerSecond); }
    double dotsPerInch() const { return dpi.value_or(300); }
};

} // namespace oriel
