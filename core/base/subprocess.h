#pragma once

#include "core/base/descriptor.h"
#include "core/base/text.h"

#include <chrono>

using GSubprocess = struct _GSubprocess;

namespace oriel {

/// Another program, whose standard input is a two-way socket to this one. Unlike a pipe, that raises no signal when
/// the program ends early. The program is killed when the object goes out of scope.
class Subprocess {
public:
    struct Options {
        bool hearsErrors = false; ///< Its standard error comes back through the socket; else that is dropped.
        int file = -1;            ///< An open file that it gets as /dev/fd/3.
    };

    /// The first word is looked for in PATH. Throws Error.
    Subprocess(const Texts& words, const Options& options);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    /// As /proc knows it; empty if it ended at once.
    const std::string& id() const { return m_id; }

    /// False if it no longer listens.
    bool send(std::span<const uint8_t> bytes);
    void finishSending();
    /// Whether `receive` has something to return, or will find the end, within this time.
    bool hasNews(std::chrono::milliseconds wait) const;
    /// Fewer bytes only at the end.
    std::string receive(size_t count);

    /// Waits for its end. Empty for success; else such as "status 1" or "Segmentation fault".
    std::string failure();

private:
    Descriptor m_socket;
    GSubprocess* m_process = nullptr;
    std::string m_id;
};

} // namespace oriel
