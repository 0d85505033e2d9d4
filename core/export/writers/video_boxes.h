#pragma once

#include "core/base/output_file.h"
#include "core/view/frame.h"

namespace oriel {

/// What tells a player that an MP4 or MOV film is a sphere or a stereo pair: Google's Spherical Video, in both
/// versions.
struct VideoBoxes {
    std::string inSampleEntry = {};
    std::string inTrack = {};
    std::optional<std::string> warning = {};

    /// A warped picture is no longer a sphere.
    static VideoBoxes of(const Frame& frame, bool isWarped);
};

/// FFmpeg 5 cannot write them. The film's index must be followed by free space. Throws FileError.
void addVideoBoxes(OutputFile& file, const VideoBoxes& boxes);

} // namespace oriel
