#include "core/base/error.h"
#include "core/base/text.h"
#include "core/export/writers/row_writer.h"
#include "core/params/field.h"

#include <algorithm>
#include <array>
#include <csignal>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace oriel {
namespace {

Texts ffmpegArguments(const OutputFile& file, const PictureSpec& spec, double framesPerSecond) {
    Texts arguments = {"ffmpeg",
                       "-y",
                       "-v",
                       "error",
                       "-f",
                       "rawvideo",
                       "-pixel_format",
                       spec.hasAlpha ? "rgba" : "rgb24",
                       "-video_size",
                       std::to_string(spec.size.x) + "x" + std::to_string(spec.size.y),
                       "-framerate",
                       formatNumber(framesPerSecond),
                       "-i",
                       "pipe:0"};
    if (lowerCase(file.name().extension().string()) == ".gif")
        arguments.insert(arguments.end(), {"-filter_complex", "split[a][b];[a]palettegen[p];[b][p]paletteuse"});
    else
        arguments.insert(arguments.end(), {"-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p", "-colorspace",
                                           "bt709", "-crf", "17", "-movflags", "+faststart"});
    arguments.push_back("file:" + file.draft().string());
    return arguments;
}

/// One socket carries pictures to the program and its complaints back; unlike a pipe, it raises no signal if that ends.
class VideoWriter final : public RowWriter {
public:
    VideoWriter(OutputFile& file, const PictureSpec& spec, double framesPerSecond) : m_file(file) {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            file.fail();
        m_socket = ends[0];
        Texts arguments = ffmpegArguments(file, spec, framesPerSecond);
        std::vector<char*> pointers(arguments.size() + 1);
        std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
        const int failure = posix_spawnp(&m_process, pointers[0], &actions, nullptr, pointers.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        if (failure != 0) {
            close(m_socket);
            throw FileError(
                file.name(),
                "video needs the program ffmpeg, which could not be started; install it, or write numbered PNG frames");
        }
    }
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;
    ~VideoWriter() override {
        close(m_socket);
        if (m_process != 0) {
            kill(m_process, SIGKILL);
            waitpid(m_process, nullptr, 0);
        }
    }

    void write(std::span<uint8_t> rows) override {
        while (!rows.empty()) {
            const ssize_t sent = send(m_socket, rows.data(), rows.size(), MSG_NOSIGNAL);
            if (sent < 0) {
                finish();
                throw FileError(m_file.name(), "ffmpeg stopped early");
            }
            rows = rows.subspan(size_t(sent));
        }
    }

    void finish() override {
        shutdown(m_socket, SHUT_WR);
        std::array<char, 600> complaint{};
        const bool complains = recv(m_socket, complaint.data(), complaint.size() - 1, MSG_WAITALL) > 0;
        if (complains)
            kill(m_process, SIGKILL);
        int ending = 0;
        waitpid(std::exchange(m_process, 0), &ending, 0);
        if (complains || ending != 0)
            throw FileError(m_file.name(), "ffmpeg failed: " + withoutControls(trimmed(complaint.data())));
    }

private:
    OutputFile& m_file;
    int m_socket = -1;
    pid_t m_process = 0;
};

} // namespace

std::unique_ptr<RowWriter> videoWriter(OutputFile& file, const PictureSpec& spec, double framesPerSecond) {
    return std::make_unique<VideoWriter>(file, spec, framesPerSecond);
}

} // namespace oriel
