#pragma once

#include "core/base/descriptor.h"
#include "core/view/show/head_pose.h"

#include <QSocketNotifier>

namespace oriel {

/// Hears opentrack for as long as it lives. It sends nothing.
class HeadTracker {
public:
    /// Gets the newest of the good packets that were waiting.
    using Hear = std::function<void(std::string_view datagram)>;

    /// `address` is one of this computer's own, in IPv4. Throws Error.
    HeadTracker(const std::string& address, int port, Hear hear);

private:
    void read() const;

    Descriptor m_socket;
    QSocketNotifier m_notifier{QSocketNotifier::Read};
    Hear m_hear;
};

} // namespace oriel
