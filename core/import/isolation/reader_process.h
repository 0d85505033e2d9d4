#pragma once

#include "core/base/error.h"
#include "core/base/file_bytes.h"
#include "core/base/progress.h"
#include "core/base/subprocess.h"
#include "core/base/text.h"

namespace oriel {

/// The reader crashed or hung, which says nothing about the file.
class ReaderFault : public Error {
public:
    using Error::Error;
};

class LackOfMemory : public Error {
public:
    explicit LackOfMemory(const std::string& cause = "it needs more memory than there is") : Error(cause) {}
};

struct ReaderLimits {
    double stalledSeconds = 30; ///< Of processor time without a report of progress; ten times that on the clock.
    size_t memoryBytes = 0;     ///< 0 for most of what the machine has free.
};

/// It lies beside the program or library that holds this code, or where an installation has it. Throws Error.
std::filesystem::path readerProgram();

/// Runs a program that speaks reader_protocol.h, and returns its result, mapped read-only. A refusal, a crash, a hang
/// or a runaway allocation there becomes an Error here. `progress` is called on this thread; throws Cancelled.
Bytes runReader(const Texts& words, const Progress& progress, ReaderLimits limits = {},
                const std::function<void(const Bytes&)>& onGlimpse = {});
/// The same, for one that the caller has started and keeps.
Bytes resultOf(Subprocess& reader, const Progress& progress, ReaderLimits limits = {},
               const std::function<void(const Bytes&)>& onGlimpse = {});

} // namespace oriel
