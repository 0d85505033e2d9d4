#include "core/base/subprocess.h"

#include "core/base/error.h"
#include "core/base/glib_pointers.h"

#include <gio/gio.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace oriel {

Subprocess::Subprocess(const Texts& words, const Options& options) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error(std::generic_category().message(errno));
    m_socket = Descriptor(ends[0]);

    // With INHERIT_FDS, GIO uses posix_spawn, and does not fork this process and its threads' locks.
    const Owned<GSubprocessLauncher, g_object_unref> launcher(
        g_subprocess_launcher_new(GSubprocessFlags(G_SUBPROCESS_FLAGS_INHERIT_FDS | G_SUBPROCESS_FLAGS_STDOUT_SILENCE |
                                                   (options.hearsErrors ? 0 : G_SUBPROCESS_FLAGS_STDERR_SILENCE))));
    const auto copyOf = [](int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 4); };
    g_subprocess_launcher_take_stdin_fd(launcher.get(), ends[1]);
    if (options.hearsErrors)
        g_subprocess_launcher_take_stderr_fd(launcher.get(), copyOf(ends[1]));
    if (options.file >= 0)
        g_subprocess_launcher_take_fd(launcher.get(), copyOf(options.file), 3);

    std::vector<const char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), &std::string::c_str);
    GError* error = nullptr;
    m_process = g_subprocess_launcher_spawnv(launcher.get(), arguments.data(), &error);
    if (!m_process)
        throw Error(takeMessage(error));
    if (const char* id = g_subprocess_get_identifier(m_process))
        m_id = id;
}

Subprocess::~Subprocess() {
    g_subprocess_force_exit(m_process);
    g_object_unref(m_process);
}

bool Subprocess::send(std::span<const uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = TEMP_FAILURE_RETRY(::send(m_socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
        if (sent < 0)
            return false;
        bytes = bytes.subspan(size_t(sent));
    }
    return true;
}

void Subprocess::finishSending() {
    shutdown(m_socket.get(), SHUT_WR);
}

bool Subprocess::hasNews(std::chrono::milliseconds wait) const {
    pollfd watched{m_socket.get(), POLLIN, 0};
    return poll(&watched, 1, int(wait.count())) > 0;
}

std::string Subprocess::receive(size_t count) {
    std::string bytes(count, '\0');
    const ssize_t received = TEMP_FAILURE_RETRY(recv(m_socket.get(), bytes.data(), count, MSG_WAITALL));
    bytes.resize(size_t(std::max<ssize_t>(received, 0)));
    return bytes;
}

std::string Subprocess::failure() {
    g_subprocess_wait(m_process, nullptr, nullptr);
    if (g_subprocess_get_if_signaled(m_process))
        return g_strsignal(g_subprocess_get_term_sig(m_process));
    const int status = g_subprocess_get_exit_status(m_process);
    return status == 0 ? "" : "status " + std::to_string(status);
}

} // namespace oriel
