#include "core/import/formats/zip/unpack.h"

#include "core/import/formats/zip/archive.h"
#include "core/import/limits.h"

#include <fcntl.h>

#include <algorithm>
#include <map>
#include <system_error>

namespace oriel::zip {
namespace {

namespace fs = std::filesystem;

// docs/cad-and-zip.md states the same figures.
constexpr uint64_t mostGigabytes = 8;
constexpr size_t mostFiles = 100'000;
constexpr size_t mostZipLevels = 4;

/// With forward slashes and no empty steps. Nothing if it would lead out of the archive.
std::optional<std::string> confined(const std::string& name) {
    const fs::path path = replaced(name, "\\", "/");
    const bool hasDrive = name.size() > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\');
    if (path.has_root_path() || hasDrive || std::count(path.begin(), path.end(), "..") > 0)
        return std::nullopt;
    return path.lexically_normal().string();
}

/// A folder's own entry, or what macOS adds to each file.
bool isClutter(const fs::path& path) {
    return !path.has_filename() || path == "." || path.filename().string().starts_with("._") ||
           std::count(path.begin(), path.end(), "__MACOSX") > 0;
}

[[noreturn]] void failToWrite(const std::string& name, const std::error_code& cause) {
    throw Error(inQuotes(name) + " cannot be unpacked into the temporary folder: " + cause.message());
}

/// Only ever makes folders and ordinary files, so that no link can lead a later file elsewhere.
class Unpacker {
public:
    Unpacker(fs::path folder, const Progress& progress) : m_folder(std::move(folder)), m_progress(progress) {}

    void list(const fs::path& file, const std::string& prefix, size_t level) {
        limits::check(level, mostZipLevels, "or more levels of zips within zips");
        int code = 0;
        zip_t* archive = m_archives.emplace_back(zip_open(file.c_str(), ZIP_RDONLY, &code), zip_discard).get();
        if (code == ZIP_ER_OPEN)
            throw Error(std::generic_category().message(errno));
        if (!archive)
            throw Error((prefix.empty() ? "it" : inQuotes(fs::path(prefix).parent_path().string())) +
                        " is not a whole zip; the file is cut off, damaged, or one piece of several");
        if (level > 1)
            fs::remove(file); // It stays open.
        const auto count = zip_uint64_t(zip_get_num_entries(archive, 0));
        limits::check(m_listed += count, mostFiles, "files");
        for (zip_uint64_t index = 0; index < count; ++index)
            listEntry(archive, index, prefix, level);
    }

    Texts files() const {
        Texts names;
        for (const auto& [name, entry] : m_entries)
            names.push_back(name);
        return names;
    }

    void extractFor(const std::string& model) {
        std::erase_if(m_entries, [&](const auto& entry) { return !mayNeed(model, entry.first); });
        for (const auto& [name, entry] : m_entries)
            reserve(entry);
        for (const auto& [name, entry] : m_entries) {
            extract(name, entry, m_folder / name);
            // A model that was made with the zip names its textures in the same code page, whichever that was.
            if (std::error_code ignored; entry.rawName != name) {
                fs::create_directories((m_folder / entry.rawName).parent_path(), ignored);
                fs::create_hard_link(m_folder / name, m_folder / entry.rawName, ignored);
            }
        }
    }

private:
    struct Entry {
        zip_t* archive = nullptr;
        zip_stat_t status{};
        std::string rawName;
    };

    void listEntry(zip_t* archive, zip_uint64_t index, const std::string& prefix, size_t level) {
        zip_stat_t status;
        if (zip_stat_index(archive, index, 0, &status) != 0)
            throw Error("its list of files is damaged");
        const auto path = confined(status.name); // In UTF-8, from CP437 if need be.
        if (!path)
            throw Error("the name " + inQuotes(status.name) + " leads out of the zip");
        if (isClutter(*path))
            return;
        const std::string name = prefix + *path;
        const char* raw = zip_get_name(archive, index, ZIP_FL_ENC_RAW);
        const Entry entry{archive, status, prefix + confined(raw ? raw : *path).value_or(*path)};
        if (!lowerCase(name).ends_with(".zip")) {
            m_entries.insert_or_assign(name, entry);
            return;
        }
        const fs::path inner = m_folder / ".inner";
        reserve(entry);
        extract(name, entry, inner);
        list(inner, name + "/", level + 1);
    }

    void reserve(const Entry& entry) {
        if (entry.status.size > (mostGigabytes << 30) - m_reserved)
            throw Error("it would unpack to more than the limit of " + std::to_string(mostGigabytes) + " GB");
        m_reserved += entry.status.size;
    }

    void extract(const std::string& name, const Entry& entry, const fs::path& target) {
        std::error_code error;
        fs::create_directories(target.parent_path(), error);
        const Descriptor output(open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
        if (output.get() < 0)
            failToWrite(name, error ? error : std::error_code(errno, std::generic_category()));
        readMember(entry.archive, entry.status, inQuotes(name), [&](std::string_view piece) {
            m_written += piece.size();
            while (!piece.empty()) {
                const ssize_t written = write(output.get(), piece.data(), piece.size());
                if (written < 0)
                    failToWrite(name, {errno, std::generic_category()});
                piece.remove_prefix(size_t(written));
            }
            report(m_progress, double(m_written) / double(m_reserved + 1));
        });
    }

    fs::path m_folder;
    const Progress& m_progress;
    std::vector<std::unique_ptr<zip_t, void (*)(zip_t*)>> m_archives;
    std::map<std::string, Entry> m_entries;
    size_t m_listed = 0;
    uint64_t m_reserved = 0; ///< Bytes.
    uint64_t m_written = 0;
};

} // namespace

ZipChoice unpack(const ZipPath& path, const fs::path& folder, const Progress& progress) {
    Unpacker unpacker(folder, progress);
    unpacker.list(path.archive, "", 1);
    const Texts files = unpacker.files();
    if (path.member.empty() && std::ranges::count(files, "3D/3dmodel.model") > 0) {
        // A 3MF file is a zip itself, and browsers may save it as one.
        const std::string whole = path.archive.stem().string() + ".3mf";
        fs::create_directories(folder);
        fs::copy_file(path.archive, folder / whole);
        return {whole};
    }
    ZipChoice choice = chooseModel(files, path.member == "." ? "" : path.member);
    if (!choice.model.empty())
        unpacker.extractFor(choice.model);
    return choice;
}

void removeUnpacked(const fs::path& folder) {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
    fs::remove(folder.parent_path(), ignored);
}

} // namespace oriel::zip
