#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>

namespace oriel {

/// A failure whose message is fit to show to the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The request itself is wrong.
class UsageError : public Error {
public:
    using Error::Error;
};

/// One option has a value that cannot work. `key` is its flag without the dashes.
class FieldError : public UsageError {
public:
    FieldError(std::string key, std::string cause)
        : UsageError("--" + key + ": " + cause), m_key(std::move(key)), m_cause(std::move(cause)) {}

    const std::string& key() const { return m_key; }
    const std::string& cause() const { return m_cause; }

private:
    std::string m_key;
    std::string m_cause;
};

/// A file could not be read or written.
class FileError : public Error {
public:
    FileError(const std::filesystem::path& file, const std::string& cause) : Error(file.string() + ": " + cause) {}
};

/// The user stopped the work.
class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

} // namespace oriel
