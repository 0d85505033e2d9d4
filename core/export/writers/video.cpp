#include "core/export/writers/row_writer.h"

#include "core/base/error.h"
#include "core/base/subprocess.h"

namespace oriel {
namespace {

/// A GIF's delays are hundredths of a second, and players show a frame with less than two for a tenth.
constexpr int fastestGif = 50;

bool isGif(const std::filesystem::path& file) {
    return lowerCase(file.extension().string()) == ".gif";
}

Texts ffmpegCommand(const OutputFile& file, const PictureSpec& spec, double framesPerSecond) {
    Texts words = {"ffmpeg", "-y", "-v", "error"};
    const auto add = [&](const Texts& more) { words.insert(words.end(), more.begin(), more.end()); };
    add({"-f", "rawvideo", "-pixel_format", spec.hasAlpha ? "rgba" : "rgb24"});
    add({"-video_size", std::to_string(spec.size.x) + "x" + std::to_string(spec.size.y)});
    add({"-framerate", formatNumber(framesPerSecond), "-i", "pipe:0"});
    const std::string thinning =
        framesPerSecond > fastestGif ? "fps=" + std::to_string(fastestGif) + ":eof_action=pass," : "";
    // Each frame of a GIF gets its own palette: to find one for all, FFmpeg would hold them all in memory.
    if (isGif(file.name()))
        add({"-filter_complex", thinning + "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1",
             "-f", "gif"});
    else
        add({"-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-crf", "17",
             "-movflags", "+faststart", "-f", "mp4"});
    words.emplace_back("file:/dev/fd/3");
    return words;
}

class VideoWriter final : public RowWriter {
public:
    VideoWriter(OutputFile& file, const PictureSpec& spec, double framesPerSecond) try
        : m_name(file.name()),
          m_ffmpeg(ffmpegCommand(file, spec, framesPerSecond), {.hearsErrors = true, .file = file.descriptor()}) {
    } catch (const Error&) {
        throw FileError(
            file.name(),
            "video needs the program ffmpeg, which could not be started; install it, or write numbered PNG frames");
    }

    void write(std::span<uint8_t> rows) override {
        // A complaint that nobody reads would in the end block it.
        if (m_ffmpeg.hasNews({}) || !m_ffmpeg.send(rows)) {
            finish();
            throw FileError(m_name, "ffmpeg stopped early");
        }
    }

    /// It may end with status 0 after a write that failed, but not in silence.
    void finish() override {
        m_ffmpeg.finishSending();
        std::string complaint = m_ffmpeg.receive(600);
        if (complaint.empty())
            complaint = m_ffmpeg.failure();
        if (!complaint.empty())
            throw FileError(m_name, "ffmpeg failed: " +
                                        withoutControls(trimmed(replaced(complaint, "file:/dev/fd/3", "the file"))));
    }

private:
    std::filesystem::path m_name;
    Subprocess m_ffmpeg;
};

} // namespace

std::optional<std::string> frameRateWarning(const std::filesystem::path& file, double framesPerSecond) {
    if (!isGif(file) || framesPerSecond <= fastestGif)
        return std::nullopt;
    return "players show a GIF at " + std::to_string(fastestGif) +
           " frames a second at most, so frames were left out to keep its speed; lower --fps, or write an MP4";
}

std::unique_ptr<RowWriter> videoWriter(OutputFile& file, const PictureSpec& spec, double framesPerSecond) {
    return std::make_unique<VideoWriter>(file, spec, framesPerSecond);
}

} // namespace oriel
