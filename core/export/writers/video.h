#pragma once

#include "core/export/job/film_options.h"
#include "core/export/writers/row_writer.h"
#include "core/export/writers/video_boxes.h"

namespace oriel {

struct VideoSpec {
    std::optional<VideoCodec> codec; ///< With none, it is a GIF.
    FrameRate rate;
    size_t frameCount = 1;
    std::filesystem::path soundFile = {};
    double soundStart = 0; ///< Seconds of it that lie before the first frame.
    VideoBoxes boxes = {};
};

/// Takes any number of pictures, one after another, and feeds them to `ffmpeg`.
std::unique_ptr<RowWriter> videoWriter(OutputFile& file, const PictureSpec& picture, const VideoSpec& video);

/// For a rate that the file cannot be played at.
std::optional<std::string> frameRateWarning(const VideoSpec& video);

} // namespace oriel
