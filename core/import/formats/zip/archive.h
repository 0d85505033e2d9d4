#pragma once

#include "core/base/file_bytes.h"
#include "core/base/text.h"

#include <zip.h>

#include <functional>

namespace oriel::zip {

/// Hands a member's bytes to `take` in pieces, and never more than its stated size. Throws Error, which calls it
/// `name`.
void readMember(zip_t* archive, const zip_stat_t& member, const std::string& name,
                const std::function<void(std::string_view)>& take);

/// A ZIP archive in memory. Paths match in any letter case, with or without a leading slash. Its members throw Error.
class Archive {
public:
    explicit Archive(Bytes bytes);

    Texts paths() const;
    bool has(const std::string& path) const { return indexOf(path) >= 0; }
    std::string read(const std::string& path) const;

private:
    zip_int64_t indexOf(const std::string& path) const;

    Bytes m_bytes;
    std::unique_ptr<zip_t, void (*)(zip_t*)> m_zip{nullptr, zip_discard};
};

} // namespace oriel::zip
