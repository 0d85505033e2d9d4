#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace oriel::scans {

/// The contents of an E57 file, without the checksum that ends each page. All members throw Error.
class E57Pages {
public:
    /// Checks the header and every page.
    explicit E57Pages(std::string_view file);

    uint64_t size() const { return logical(m_file.size()); }
    std::string xml() const;
    /// From an offset in the file, as the file states them, to one in the contents.
    uint64_t logical(uint64_t physical) const;
    /// Appends a part of the contents.
    void copy(uint64_t offset, uint64_t length, std::string& to) const;
    std::string part(uint64_t offset, uint64_t length) const;

private:
    std::string_view m_file;
    uint64_t m_pageLength = 0;
};

} // namespace oriel::scans
