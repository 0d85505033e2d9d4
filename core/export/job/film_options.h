#pragma once

#include "core/params/field.h"

namespace oriel {

enum class VideoCodec { H264, H265, ProRes };

Texts namesOf(VideoCodec);

/// How the frames of a sequence are made and kept.
struct FilmOptions {
    std::string flight = {}; ///< The name of one of the scene's.
    int subframes = 1;
    double shutterAngle = 180; ///< Degrees, of which a frame's whole time has 360.
    std::optional<VideoCodec> codec = {};
    std::string soundFile = {};
    std::optional<int> frameDigits = {};
    bool resumes = false;

    /// All but the flight. `inSequence` says when they count.
    Fields fields(const Condition& inSequence);
    bool operator==(const FilmOptions&) const = default;
};

/// As a fraction, in which 29.97 and its kin are the 30000/1001 that they stand for.
struct FrameRate {
    int64_t frames = 30;
    int64_t seconds = 1;

    static FrameRate nearest(double framesPerSecond);
    double perSecond() const { return double(frames) / double(seconds); }
};

} // namespace oriel
