#include "core/import/formats/zip/archive.h"

#include "core/import/limits.h"

#include <algorithm>

namespace oriel::zip {

void readMember(zip_t* archive, const zip_stat_t& member, const std::string& name,
                const std::function<void(std::string_view)>& take) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, member.index, 0), zip_fclose);
    if (!file)
        throw Error(name + " cannot be unpacked (" + zip_strerror(archive) + "); unpack the zip with another program");
    std::string piece(std::min<size_t>(member.size, 1 << 20) + 1, '\0');
    // Reading on past the end checks the checksum.
    for (uint64_t left = member.size;;) {
        const zip_int64_t length = zip_fread(file.get(), piece.data(), piece.size());
        if (length < 0 || uint64_t(length) > left || (length == 0 && left > 0))
            throw Error(name + " is damaged within the zip");
        if (length == 0)
            return;
        left -= uint64_t(length);
        take({piece.data(), size_t(length)});
    }
}

Archive::Archive(Bytes bytes) : m_bytes(std::move(bytes)) {
    zip_source_t* source = zip_source_buffer_create(m_bytes.view.data(), m_bytes.view.size(), 0, nullptr);
    m_zip.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!m_zip) {
        zip_source_free(source);
        throw Error("it is not a whole ZIP archive; the file is cut off or damaged");
    }
}

Texts Archive::paths() const {
    Texts paths;
    for (zip_int64_t index = 0; index < zip_get_num_entries(m_zip.get(), 0); ++index)
        if (const char* path = zip_get_name(m_zip.get(), zip_uint64_t(index), 0))
            paths.emplace_back(path);
    return paths;
}

zip_int64_t Archive::indexOf(const std::string& path) const {
    const std::string relative = path.substr(path.starts_with('/') ? 1 : 0);
    const zip_int64_t index = zip_name_locate(m_zip.get(), relative.c_str(), ZIP_FL_NOCASE);
    return index >= 0 ? index : zip_name_locate(m_zip.get(), percentDecoded(relative).c_str(), ZIP_FL_NOCASE);
}

std::string Archive::read(const std::string& path) const {
    constexpr size_t largestPart = size_t(8) << 30;
    zip_stat_t entry;
    const zip_int64_t index = indexOf(path);
    if (index < 0 || zip_stat_index(m_zip.get(), zip_uint64_t(index), 0, &entry) != 0)
        throw Error("its part " + inQuotes(path) + " is missing");
    limits::check(entry.size, largestPart, "bytes in one part");
    // The size is only a claim, so beyond what a megabyte can inflate to, memory is taken as the bytes come.
    constexpr size_t bestRatio = 1032;
    std::string bytes;
    bytes.reserve(std::min<size_t>(entry.size, bestRatio * std::min<size_t>(entry.comp_size, 1 << 20)));
    readMember(m_zip.get(), entry, "its part " + inQuotes(path), [&](std::string_view piece) { bytes += piece; });
    return bytes;
}

} // namespace oriel::zip
