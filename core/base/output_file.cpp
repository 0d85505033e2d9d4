#include "core/base/output_file.h"

#include "core/base/error.h"

#include <random>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace oriel {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path file) : m_name(std::move(file)) {
    std::error_code error;
    m_target = fs::weakly_canonical(fs::absolute(m_name), error);
    if (!error)
        fs::create_directories(m_target.parent_path(), error);
    if (error)
        throw FileError(m_name, "cannot be written: " + error.message());
    if (fs::exists(m_target, error) && !fs::is_regular_file(m_target, error))
        throw FileError(m_name, "cannot be written: it is not an ordinary file");
    if (fs::exists(m_target, error) && access(m_target.c_str(), W_OK) != 0)
        fail();
    m_draft =
        m_target.parent_path() / (".oriel-" + std::to_string(std::random_device()()) + m_name.extension().string());
    m_descriptor = open(m_draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (m_descriptor < 0)
        fail();
}

OutputFile::~OutputFile() {
    if (m_descriptor >= 0)
        close(m_descriptor);
    unlink(m_draft.c_str());
}

void OutputFile::fail() const {
    throw FileError(m_name, "cannot be written: " + std::generic_category().message(errno));
}

void OutputFile::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(m_descriptor, bytes.data(), bytes.size());
        if (written < 0)
            fail();
        bytes.remove_prefix(size_t(written));
    }
}

void OutputFile::commit() {
    std::error_code isNew;
    if (const fs::file_status earlier = fs::status(m_target, isNew); !isNew)
        fs::permissions(m_draft, earlier.permissions(), isNew);
    if (close(std::exchange(m_descriptor, -1)) != 0 || rename(m_draft.c_str(), m_target.c_str()) != 0)
        fail();
}

} // namespace oriel
