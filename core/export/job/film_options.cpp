#include "core/export/job/film_options.h"

#include "core/params/bind.h"

namespace oriel {

Texts namesOf(VideoCodec) {
    return {"h264", "h265", "prores"};
}

Fields FilmOptions::fields(const Condition& inSequence) {
    return {
        field(subframes, {"motion-blur",
                          "Motion blur",
                          "subframes",
                          "Each frame is the mean of this many moments; 1 is sharp.",
                          {1, 256}})
            .onlyIf(inSequence),
        field(shutterAngle, {"shutter", "Shutter", "degrees",
                             "The part of a frame's time that is blurred; 360 is all of it.", Limits::above(0, 360)})
            .onlyIf({[this] { return subframes > 1; }, "--motion-blur", true}),
        field(codec, {"codec", "Codec", "", "Automatic is H.264 in an MP4 file and ProRes in a MOV file."})
            .onlyIf(inSequence),
        field(soundFile, {"sound", "Sound", "FILE",
                          "Lies under an MP4 or MOV film from its first frame, cut or padded to its length."})
            .ofInputFile({".wav", ".mp3", ".flac", ".ogg", ".opus", ".m4a", ".aac", ".aiff"})
            .onlyIf(inSequence),
        field(frameDigits, {"frame-digits",
                            "Digits of a frame",
                            "count",
                            "Pads frame numbers with zeros; automatic is 4, or as many as the last needs.",
                            {1, 9}})
            .seldomChanged()
            .onlyIf(inSequence),
        field(resumes, {"resume", "Resume", "", "Leaves finished frames of a sequence as they are."})
            .seldomChanged()
            .onlyIf(inSequence)};
}

FrameRate FrameRate::nearest(double framesPerSecond) {
    for (const int64_t whole : {24, 30, 48, 60, 120})
        if (std::abs(framesPerSecond - double(whole) / 1.001) < 0.005)
            return {1000 * whole, 1001};
    return {std::llround(framesPerSecond * 1e5), 100'000};
}

} // namespace oriel
