#include "core/base/input_files.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <sys/stat.h>

namespace oriel {

void InputFiles::add(const std::filesystem::path& file) {
    if (struct stat status{}; stat(file.c_str(), &status) == 0)
        m_files.emplace(status.st_dev, status.st_ino);
}

void InputFiles::add(const InputFiles& others) {
    m_files.insert(others.m_files.begin(), others.m_files.end());
}

void InputFiles::protectFrom(const std::filesystem::path& output, const std::string& flag) const {
    // The name may lead through folders that are yet to be made, as in new/../texture.png.
    std::error_code error;
    const std::filesystem::path target = std::filesystem::weakly_canonical(std::filesystem::absolute(output), error);
    if (struct stat status{}; stat(target.c_str(), &status) == 0 && m_files.contains({status.st_dev, status.st_ino}))
        throw ModelMismatch(flag, inQuotes(output.string()) +
                                      " is one of the files that are read, and would be lost; choose another name");
}

} // namespace oriel
