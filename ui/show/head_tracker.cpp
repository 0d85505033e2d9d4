#include "ui/show/head_tracker.h"

#include "core/base/error.h"

#include <arpa/inet.h>
#include <sys/socket.h>

namespace oriel {

HeadTracker::HeadTracker(const std::string& address, int port, Hear hear)
    : m_socket(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)), m_hear(std::move(hear)) {
    sockaddr_in place{.sin_family = AF_INET, .sin_port = htons(uint16_t(port))};
    if (inet_pton(AF_INET, address.c_str(), &place.sin_addr) != 1)
        throw Error(inQuotes(address) + " is not an IPv4 address, such as 127.0.0.1");
    if (!m_socket.isOpen() || bind(m_socket.get(), reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0)
        throw Error("cannot listen for the tracker at " + address + ", port " + std::to_string(port) + ": " +
                    std::generic_category().message(errno));
    m_notifier.setSocket(m_socket.get());
    m_notifier.setEnabled(true);
    QObject::connect(&m_notifier, &QSocketNotifier::activated, [this] { read(); });
}

void HeadTracker::read() const {
    constexpr int mostAtOnce = 256; // A flood must not hold up the window.
    std::array<char, 64> buffer{};
    std::string newest;
    for (int count = 0; count < mostAtOnce; ++count) {
        const ssize_t length = recv(m_socket.get(), buffer.data(), buffer.size(), 0);
        if (length < 0)
            break;
        if (const std::string_view datagram(buffer.data(), size_t(length)); parseOpentrack(datagram, {}))
            newest = datagram;
    }
    if (!newest.empty())
        m_hear(newest);
}

} // namespace oriel
