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

/// The option asks for something that this model lacks or is too large for. Another model might do.
class ModelMismatch : public FieldError {
public:
    using FieldError::FieldError;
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

/// What to tell the user about any exception.
inline std::string messageOf(const std::exception& failure) {
    return dynamic_cast<const std::bad_alloc*>(&failure) ? "there is not enough memory" : failure.what();
}

} // namespace oriel
