#include "core/import/formats/printing/archive.h"

#include "core/import/limits.h"

#include <algorithm>

namespace oriel::printing {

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
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(m_zip.get(), entry.index, 0),
                                                                 zip_fclose);
    // The size is only a claim, so memory is taken as the bytes come. Reading on past the end checks the checksum.
    constexpr size_t pieceBytes = 1 << 20;
    std::string bytes;
    bytes.reserve(
        std::min<size_t>(entry.size, 1032 * std::min<size_t>(entry.comp_size, pieceBytes))); // Deflate's best ratio.
    std::string piece(std::min<size_t>(entry.size + 1, pieceBytes), '\0');
    zip_int64_t length = file ? 1 : -1;
    while (length > 0 && bytes.size() <= entry.size)
        if (length = zip_fread(file.get(), piece.data(), piece.size()); length > 0)
            bytes.append(piece, 0, size_t(length));
    if (length != 0 || bytes.size() != entry.size)
        throw Error("its part " + inQuotes(path) + " is damaged or encrypted");
    return bytes;
}

} // namespace oriel::printing
