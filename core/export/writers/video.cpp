#include "core/export/writers/video.h"

#include "core/base/error.h"
#include "core/base/named_enum.h"
#include "core/base/subprocess.h"

#include <bit>

namespace oriel {
namespace {

/// A GIF's delays are hundredths of a second, and players show a frame with less than two for a tenth.
constexpr int fastestGif = 50;

void append(Texts& words, const Texts& more) {
    words.insert(words.end(), more.begin(), more.end());
}

Texts pictureInput(const PictureSpec& picture, FrameRate rate) {
    const std::string order = std::endian::native == std::endian::little ? "le" : "be";
    const std::string pixels = picture.output == Output::Deep ? (picture.hasAlpha ? "rgba64" : "rgb48") + order
                                                              : (picture.hasAlpha ? "rgba" : "rgb24");
    return {"-f",
            "rawvideo",
            "-pixel_format",
            pixels,
            "-video_size",
            std::to_string(picture.size.x) + "x" + std::to_string(picture.size.y),
            "-framerate",
            std::to_string(rate.frames) + "/" + std::to_string(rate.seconds),
            "-i",
            "pipe:0"};
}

Texts gifOutput(FrameRate rate) {
    const std::string thinning =
        rate.perSecond() > fastestGif ? "fps=" + std::to_string(fastestGif) + ":eof_action=pass," : "";
    // Each frame gets its own palette: to find one for all, FFmpeg would hold them all in memory.
    return {"-filter_complex", thinning + "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1", "-f",
            "gif"};
}

Texts soundInputAndOutput(const VideoSpec& video) {
    // A scene may come from anyone, and a playlist posing as a sound would have FFmpeg fetch what it lists.
    return {"-protocol_whitelist",
            "file",
            "-format_whitelist",
            "wav,w64,aiff,caf,flac,mp3,ogg,aac,ac3,mov,matroska",
            "-ss",
            formatNumber(std::round(video.soundStart * 1e6) / 1e6, 12),
            "-i",
            "file:" + video.soundFile.string(),
            "-map",
            "0:v",
            "-map",
            "1:a:0",
            "-map_metadata",
            "-1",
            "-map_chapters",
            "-1",
            "-af",
            "apad,atrim=duration=" + formatNumber(double(video.frameCount) / video.rate.perSecond(), 9),
            "-ar",
            "48000",
            "-c:a",
            video.codec == VideoCodec::ProRes ? "pcm_s24le" : "aac",
            "-b:a",
            "256k"};
}

Texts encoderFor(const PictureSpec& picture, VideoCodec codec) {
    if (codec == VideoCodec::ProRes)
        return {"-c:v",       "prores_ks",
                "-profile:v", picture.hasAlpha ? "4444" : "hq",
                "-pix_fmt",   picture.hasAlpha ? "yuva444p10le" : "yuv422p10le"};
    if (codec == VideoCodec::H265) // Apple's players want that tag.
        return {"-c:v",         "libx265",
                "-x265-params", "log-level=none",
                "-tag:v",       "hvc1",
                "-crf",         "18",
                "-pix_fmt",     picture.output == Output::Deep ? "yuv420p10le" : "yuv420p"};
    return {"-crf", "17", "-pix_fmt", "yuv420p"};
}

/// Room for the index at the start of the file, where it lets a film play while it loads. What is left over takes our
/// own boxes, so no offset has to change. A frame or a packet of sound needs 45 bytes at most.
size_t indexRoom(const VideoSpec& video) {
    const double packets = video.soundFile.empty() ? 0 : 50 * double(video.frameCount) / video.rate.perSecond();
    return 8192 + 48 * (2 * video.frameCount + size_t(packets));
}

Texts ffmpegCommand(const OutputFile& file, const PictureSpec& picture, const VideoSpec& video) {
    Texts words = {"ffmpeg", "-y", "-v", "error"};
    append(words, pictureInput(picture, video.rate));
    if (!video.soundFile.empty())
        append(words, soundInputAndOutput(video));
    if (video.codec) {
        append(words, encoderFor(picture, *video.codec));
        append(words, {"-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-color_primaries", "bt709",
                       "-color_trc", "bt709", "-color_range", "tv"});
        append(words, {"-moov_size", std::to_string(indexRoom(video)), "-f",
                       lowerCase(file.name().extension().string().substr(1))});
    } else {
        append(words, gifOutput(video.rate));
    }
    words.emplace_back("file:/dev/fd/3");
    return words;
}

class VideoWriter final : public RowWriter {
public:
    VideoWriter(OutputFile& file, const PictureSpec& picture, const VideoSpec& video) try
        : m_file(file), m_video(video),
          m_ffmpeg(ffmpegCommand(file, picture, video), {.hearsErrors = true, .file = file.descriptor()}) {
    } catch (const Error&) {
        throw FileError(
            file.name(),
            "video needs the program ffmpeg, which could not be started; install it, or write numbered PNG frames");
    }

    void write(std::span<uint8_t> rows) override {
        // A complaint that nobody reads would in the end block it.
        if (m_ffmpeg.hasNews({}) || !m_ffmpeg.send(rows)) {
            awaitEnd();
            throw FileError(m_file.name(), "ffmpeg stopped early");
        }
    }

    void finish() override {
        awaitEnd();
        addVideoBoxes(m_file, m_video.boxes);
    }

private:
    /// It may end with status 0 after a write that failed, but not in silence.
    void awaitEnd() {
        m_ffmpeg.finishSending();
        std::string complaint = m_ffmpeg.receive(600);
        if (complaint.empty())
            complaint = m_ffmpeg.failure();
        const auto mentions = [&](const std::string& words) { return complaint.find(words) != std::string::npos; };
        if (mentions("Unknown encoder") && m_video.codec)
            throw FileError(m_file.name(), "this ffmpeg has no encoder for --codec " + nameOf(*m_video.codec));
        if (!m_video.soundFile.empty() && (mentions("file:" + m_video.soundFile.string()) || mentions("1:a:0")))
            throw FileError(m_video.soundFile, "it holds no sound that ffmpeg can read");
        if (!complaint.empty())
            throw FileError(m_file.name(), "ffmpeg failed: " + withoutControls(trimmed(
                                                                   replaced(complaint, "file:/dev/fd/3", "the file"))));
    }

    OutputFile& m_file;
    VideoSpec m_video;
    Subprocess m_ffmpeg;
};

} // namespace

std::optional<std::string> frameRateWarning(const VideoSpec& video) {
    if (video.codec || video.rate.perSecond() <= fastestGif)
        return std::nullopt;
    return "players show a GIF at " + std::to_string(fastestGif) +
           " frames a second at most, so frames were left out to keep its speed; lower --fps, or write an MP4";
}

std::unique_ptr<RowWriter> videoWriter(OutputFile& file, const PictureSpec& picture, const VideoSpec& video) {
    return std::make_unique<VideoWriter>(file, picture, video);
}

} // namespace oriel
